#include <algorithm>
#include <salvo/core/scratch.hpp>
#include <span>
#include <tuple>
#include <utility>

#include "snake/rules.hpp"

namespace snake {
namespace {

// Whether free cells lead from `head` to the end of `rest`. While they do, the snake can live by following its tail.
bool reaches_tail(ivec2 head, std::span<const ivec2> rest, const Board& board) {
  const salvo::Scratch<bool> seen(board.cells());
  std::ranges::fill(seen, false);
  for (const ivec2 cell : rest) seen[board.index(cell)] = true;
  seen[board.index(head)] = true;

  const salvo::Scratch<ivec2> reached(board.cells());
  reached[0] = head;
  for (std::size_t next = 0, count = 1; next < count; ++next) {
    for (const Heading& heading : headings) {
      const ivec2 cell = reached[next] + heading.step;
      if (cell == rest.back()) return true;
      if (board.contains(cell) && !std::exchange(seen[board.index(cell)], true)) reached[count++] = cell;
    }
  }
  return false;
}

}  // namespace

// Just before each step, takes the safe way that is nearest to the food.
void Snake::autoplay(salvo::Controls& controls, const Settings& s) const {
  if (!food || waited + tick_time < step_time(s)) return;
  // Food that its own body walls in would keep it circling, so after a while without a meal it roams instead.
  const bool roams = (controls.now() - ate_at.value_or(0)) / (10 * salvo::ticks_per_second) % 2 == 1;
  const auto merit = [&](const Heading& way) -> std::tuple<bool, bool, int, bool> {
    const ivec2 cell = body.front() + way.step;
    if (deadly(cell, s.board)) return {};
    const bool safe = reaches_tail(cell, std::span(body).first(body.size() - (cell == food ? 0 : 1)), s.board);
    const int distance = std::abs(food->x - cell.x) + std::abs(food->y - cell.y);
    return {true, safe, roams ? distance : -distance, way.step == heading()};
  };
  const Heading best = std::ranges::max(headings, {}, merit);
  if (best.step != heading()) controls.tap(best.action);
}

}  // namespace snake
