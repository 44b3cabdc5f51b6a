// What a game in a web page must reckon with, and a game on a desktop need not.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace salvo {

bool in_browser();  // where a game cannot quit, and the player can leave the full screen without asking it

// A browser can take the OpenGL context away, with all that it holds, and later give it back empty.
bool graphics_lost();

// An action for which a touch screen needs a button or a stick.
struct TouchControl {
  std::string action;
  std::string_view control;  // the key or pad's button that it stands in for
  std::string label;
};
void show_touch_controls(std::span<const TouchControl> controls);  // in place of any before; none outside play

std::string take_typed_text();  // in UTF-8, since the last call

}  // namespace salvo
