#pragma once

#include <optional>
#include <vector>

#include "platform/events.hpp"
#include "platform/gamepads.hpp"

namespace salvo {

// Joins the window's events and the changes of the gamepads into one ordered list.
class Devices {
 public:
  std::span<const Event> read(std::span<const Event> window_events);  // once a frame; needs an open window

  bool using_pad() const { return using_pad_; }  // the last press was on a gamepad

 private:
  void add(const Gamepads& pads);

  std::vector<Event> events_;
  std::optional<Gamepads> pads_;
  std::array<bool, pad_controls.size()> pushed_{};
  bool using_pad_ = false;
};

}  // namespace salvo
