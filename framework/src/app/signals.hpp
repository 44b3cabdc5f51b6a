#pragma once

#include <optional>
#include <salvo/app/menus.hpp>
#include <vector>

#include "platform/gamepads.hpp"

namespace salvo {

// Joins the window's events and the changes of the gamepads into one ordered list.
class Signals {
 public:
  std::span<const Signal> read(std::span<const Event> events, const Gamepads& pads);

  bool using_pad() const { return using_pad_; }

 private:
  void add(const Event& event);
  void add(const Gamepads& pads);

  std::vector<Signal> signals_;
  std::optional<Gamepads> pads_;
  std::array<bool, pad_controls.size()> pushed_{};
  std::optional<vec2> pointer_;
  float scrolled_ = 0;
  bool dragging_ = false;
  bool using_pad_ = false;
};

}  // namespace salvo
