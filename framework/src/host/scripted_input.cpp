#include "host/scripted_input.hpp"

#include <algorithm>
#include <salvo/core/error.hpp>

namespace salvo {

ScriptedInput::ScriptedInput(const PlayOptions& options, const Input& input) : held_until_(input.actions().size()) {
  const auto& actions = input.actions();
  for (PlayOptions::Press press : options.presses) {
    const auto alike =
        std::ranges::find_if(actions, [&](const std::string& one) { return same_letters(one, press.action); });
    if (alike != actions.end() && std::ranges::count(actions, press.action) == 0) press.action = *alike;
    input.index(press.action);
    presses_.emplace(press.tick, press);
  }
  for (const PlayOptions::Point& point : options.points) points_[point.tick] = point.position;
}

void ScriptedInput::feed(Session& session) {
  const std::uint64_t tick = session.tick();
  for (std::size_t action = 0; action < held_until_.size(); ++action) {
    if (held_until_[action] == 0 || held_until_[action] > tick) continue;
    held_until_[action] = 0;
    session.release(session.input().actions()[action]);
  }
  for (auto [next, end] = presses_.equal_range(tick); next != end; ++next) {
    const PlayOptions::Press& press = next->second;
    session.release(press.action);  // so that it is a new press, even while an earlier one is held
    session.hold(press.action);
    std::uint64_t& until = held_until_[session.input().index(press.action)];
    until = std::max(until, tick + press.hold);
  }
  if (const auto point = points_.find(tick); point != points_.end()) session.point(point->second);
}

std::uint64_t ScriptedInput::ticks() const {
  std::uint64_t ticks = points_.empty() ? 0 : points_.rbegin()->first + 1;
  for (const auto& [tick, press] : presses_) ticks = std::max(ticks, tick + press.hold);
  return ticks;
}

}  // namespace salvo
