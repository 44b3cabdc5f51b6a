#pragma once

#include <salvo/core/math.hpp>
#include <span>
#include <string>
#include <string_view>

namespace salvo {

// Something that happened to the window.
struct Event {
  enum class Kind { press, repeat, release, pointer, scroll, drop, focus_lost };

  Kind kind = Kind::press;
  std::string_view key;  // press, repeat and release: a name from keys()
  vec2 position{0};      // of the pointer: framebuffer pixels from a Window, view units from a Host
  vec2 scroll{0};        // wheel steps
  std::string path;      // drop: one of the files

  bool is_press(std::string_view name) const { return kind == Kind::press && key == name; }
};

// A key, named after its place on a US keyboard ("w", "5", "left", "space", "left_shift", "f1", "keypad_enter"), or a
// mouse button ("mouse_left", "mouse_right", "mouse_middle").
struct Key {
  std::string_view name;
  int code = 0;  // GLFW's key or mouse button
  bool mouse = false;
};
std::span<const Key> keys();

}  // namespace salvo
