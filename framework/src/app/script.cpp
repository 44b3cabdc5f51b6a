#include "app/script.hpp"

#include <algorithm>

namespace salvo {

using Press = PlayOptions::Press;
using Point = PlayOptions::Point;

Script::Script(const PlayOptions& options, const Input& input)
    : presses_(options.presses), points_(options.points), held_until_(input.actions().size()) {
  for (const Press& press : presses_) input.index(press.action);
  std::ranges::stable_sort(presses_, {}, &Press::tick);
  std::ranges::stable_sort(points_, {}, &Point::tick);
}

void Script::feed(Session& session) {
  const std::uint64_t tick = session.tick();
  for (std::size_t action = 0; action < held_until_.size(); ++action) {
    if (held_until_[action] == 0 || held_until_[action] > tick) continue;
    held_until_[action] = 0;
    session.release(session.input().actions()[action]);
  }
  for (const Press& press : std::ranges::equal_range(presses_, tick, {}, &Press::tick)) {
    session.release(press.action);  // so that it is a new press, even while an earlier one is held
    session.hold(press.action);
    std::uint64_t& until = held_until_[session.input().index(press.action)];
    until = std::max(until, tick + press.hold);
  }
  for (const Point& point : std::ranges::equal_range(points_, tick, {}, &Point::tick)) session.point(point.position);
}

std::uint64_t Script::ticks() const {
  std::uint64_t ticks = points_.empty() ? 0 : points_.back().tick + 1;
  for (const Press& press : presses_) ticks = std::max(ticks, press.tick + press.hold);
  return ticks;
}

}  // namespace salvo
