#include "input/devices.hpp"

#include <algorithm>
#include <utility>

namespace salvo {

std::span<const Event> Devices::read(std::span<const Event> window_events) {
  events_.assign(window_events.begin(), window_events.end());
  if (std::ranges::count(events_, Event::Kind::press, &Event::kind) > 0) using_pad_ = false;
  add(read_gamepads());
  return events_;
}

// A button that is down at the first look is held but was not pressed here: it may be what started the program.
void Devices::add(const Gamepads& pads) {
  using Kind = Event::Kind;
  const Gamepads before = pads_.value_or(Gamepads{});
  if (!pads_) using_pad_ = pads.attached > 0;
  for (std::size_t i = 0; i < pad_controls.size(); ++i) {
    const int level = pads.levels[i];
    if (level == before.levels[i]) continue;
    // It lets go lower than it takes hold, so a trembling stick presses once.
    const bool was_pushed = std::exchange(pushed_[i], level > Input::full / (pushed_[i] ? 4 : 2));
    const bool pressed = pads_ && pushed_[i] && !was_pushed;
    using_pad_ = using_pad_ || pressed;
    const Kind kind = pressed ? Kind::press : level == 0 ? Kind::release : Kind::tilt;
    events_.push_back({.kind = kind, .control = pad_controls[i], .push = level});
  }
  if (pads.attached < before.attached && using_pad_) events_.push_back({.kind = Kind::pad_lost});
  if (pads.attached == 0) using_pad_ = false;
  pads_ = pads;
}

}  // namespace salvo
