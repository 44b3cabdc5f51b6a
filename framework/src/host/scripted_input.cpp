#include "host/scripted_input.hpp"

#include <algorithm>
#include <salvo/core/error.hpp>

#include "runtime/fields/value_text.hpp"
#include "runtime/session/players_text.hpp"

namespace salvo {
namespace {

// False if the game has an action of its own by that name.
bool joins_or_leaves(const std::string& action, const Session& session) {
  return session.rules().players > 1 && (same_letters(action, "join") || same_letters(action, "leave")) &&
         std::ranges::count(session.input().actions(), action) == 0;
}

}  // namespace

ScriptedInput::ScriptedInput(const PlayOptions& options, const Session& session) {
  const auto& actions = session.input().actions();
  const Rules& rules = session.rules();
  for (PlayOptions::Press press : options.presses) {
    const auto alike =
        std::ranges::find_if(actions, [&](const std::string& one) { return same_letters(one, press.action); });
    if (alike != actions.end() && std::ranges::count(actions, press.action) == 0) press.action = *alike;
    if (press.player > rules.players) {
      fail("--press: {} is for {}, so it has no player {}", rules.id, players_text(rules), press.player);
    }
    if (!joins_or_leaves(press.action, session)) {
      session.input().index(press.action);
    } else if (press.player == 1) {
      fail("--press: player 1 is always present; name another, as in {}:{}@2", press.tick, press.action);
    }
    presses_.emplace(press.tick, press);
  }
  for (const PlayOptions::Point& point : options.points) points_[point.tick] = point.position;
}

void ScriptedInput::catch_up(Session& session) {
  for (const auto& [tick, press] : presses_) {
    if (tick >= session.tick() || tick + press.hold <= session.tick() || joins_or_leaves(press.action, session))
      continue;
    session.hold(press.action, Input::full, press.player - 1);
    std::uint64_t& until = held_until_[{press.player - 1, session.input().index(press.action)}];
    until = std::max(until, tick + press.hold);
  }
}

void ScriptedInput::feed(Session& session) {
  const std::uint64_t tick = session.tick();
  for (auto& [held, until] : held_until_) {
    if (until == 0 || until > tick) continue;
    until = 0;
    session.release(session.input().actions()[held.second], held.first);
  }
  for (auto [next, end] = presses_.equal_range(tick); next != end; ++next) {
    const PlayOptions::Press& press = next->second;
    const int player = press.player - 1;
    const bool is_action = !joins_or_leaves(press.action, session);
    if (!is_action && same_letters(press.action, "leave")) {
      session.leave(player);
    } else {
      session.join(player);
    }
    if (!is_action) continue;
    session.release(press.action, player);  // so that it is a new press, even while an earlier one is held
    session.hold(press.action, Input::full, player);
    std::uint64_t& until = held_until_[{player, session.input().index(press.action)}];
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
