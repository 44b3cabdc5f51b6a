#include "host/time_control.hpp"

#include <algorithm>

namespace salvo {

void TimeControl::step() {
  paused = true;
  ++steps;
}

void TimeControl::step_back(const Timeline& timeline) {
  paused = true;
  seek_by(timeline, -1);
}

void TimeControl::seek_by(const Timeline& timeline, std::int64_t ticks) {
  const auto from = static_cast<std::int64_t>(target.value_or(timeline.tick()));
  target = std::clamp<std::int64_t>(from + ticks, static_cast<std::int64_t>(timeline.first_tick()),
                                    static_cast<std::int64_t>(timeline.end()));
}

void TimeControl::handle_replay_key(const Event& event, const Timeline& timeline) {
  constexpr int jump = 5 * ticks_per_second;
  if (event.is_press("space")) paused = !paused;
  if (event.kind != Event::Kind::press && event.kind != Event::Kind::repeat) return;
  if (event.control == "comma") step_back(timeline);
  if (event.control == "period") step();
  if (event.control == "left") seek_by(timeline, -jump);
  if (event.control == "right") seek_by(timeline, jump);
}

}  // namespace salvo
