#include "app/signals.hpp"

#include <cmath>
#include <salvo/sim/input.hpp>
#include <utility>

namespace salvo {

std::span<const Signal> Signals::read(std::span<const Event> events, const Gamepads& pads) {
  signals_.clear();
  for (const Event& event : events) add(event);
  add(pads);
  return signals_;
}

void Signals::add(const Event& event) {
  using Kind = Signal::Kind;
  switch (event.kind) {
    case Event::Kind::press:
    case Event::Kind::release: {
      const bool down = event.kind == Event::Kind::press;
      if (event.key == "mouse_left") dragging_ = down;
      if (down) using_pad_ = false;
      signals_.push_back({Kind::level, event.key, down ? Input::full : 0, down, event.position});
      break;
    }
    case Event::Kind::repeat: signals_.push_back({Kind::repeat, event.key}); break;
    case Event::Kind::pointer:
      // The first report may be only that the window has opened beneath the pointer, which must not take the focus.
      if (std::exchange(pointer_, event.position).value_or(event.position) == event.position) break;
      signals_.push_back({Kind::pointer, {}, dragging_ ? Input::full : 0, false, event.position});
      break;
    case Event::Kind::scroll:
      scrolled_ += event.scroll.y;  // a touch pad scrolls in fractions of a step
      if (std::abs(scrolled_) >= 1) signals_.push_back({Kind::repeat, std::exchange(scrolled_, 0) > 0 ? "up" : "down"});
      break;
    case Event::Kind::focus_lost: signals_.push_back({Kind::focus_lost}); break;
    case Event::Kind::drop: break;
  }
}

// A button that is down at the first look is held but was not pressed here: it may be what started the game.
void Signals::add(const Gamepads& pads) {
  const Gamepads before = pads_.value_or(Gamepads{});
  if (!pads_) using_pad_ = pads.attached > 0;
  for (std::size_t i = 0; i < pad_controls.size(); ++i) {
    const int level = pads.levels[i];
    if (level == before.levels[i]) continue;
    // It lets go lower than it takes hold, so a trembling stick presses once.
    const bool was_pushed = std::exchange(pushed_[i], level > Input::full / (pushed_[i] ? 4 : 2));
    const bool pressed = pads_ && pushed_[i] && !was_pushed;
    using_pad_ = using_pad_ || pressed;
    signals_.push_back({Signal::Kind::level, pad_controls[i], level, pressed});
  }
  if (pads.attached < before.attached && using_pad_) signals_.push_back({Signal::Kind::pad_lost});
  if (pads.attached == 0) using_pad_ = false;
  pads_ = pads;
}

}  // namespace salvo
