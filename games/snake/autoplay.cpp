#include <algorithm>
#include <salvo/core/scratch.hpp>
#include <tuple>
#include <utility>

#include "snake/rules.hpp"

namespace snake {
namespace {

// How many cells the head could reach after a step to `start`. Counting stops at twice the snake's length.
std::size_t room_from(ivec2 start, const std::vector<ivec2>& body, const Board& board) {
  const salvo::Scratch<bool> seen(board.cells());
  std::ranges::fill(seen, false);
  for (const ivec2 cell : body) seen[board.index(cell)] = cell != body.back();
  seen[board.index(start)] = true;

  const salvo::Scratch<ivec2> reached(board.cells());
  reached[0] = start;
  std::size_t count = 1;
  for (std::size_t next = 0; next < count && count < 2 * body.size(); ++next) {
    for (const Heading& heading : headings) {
      const ivec2 cell = reached[next] + heading.step;
      if (board.contains(cell) && !std::exchange(seen[board.index(cell)], true)) reached[count++] = cell;
    }
  }
  return std::min(count, 2 * body.size());
}

}  // namespace

// Just before each step, takes the way with the most room and, of equals, the nearest to the food.
void Snake::autoplay(salvo::Controls& controls, const Settings& s) const {
  if (!food || waited + tick_time < step_time(s)) return;
  const auto merit = [&](const Heading& way) -> std::tuple<std::size_t, int, bool> {
    const ivec2 cell = body.front() + way.step;
    if (deadly(cell, s.board)) return {};
    const ivec2 to_food = *food - cell;
    return {room_from(cell, body, s.board), -std::abs(to_food.x) - std::abs(to_food.y), way.step == heading()};
  };
  const Heading best = std::ranges::max(headings, {}, merit);
  if (best.step != heading()) controls.tap(best.action);
}

}  // namespace snake
