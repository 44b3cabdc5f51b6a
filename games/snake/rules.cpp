#include "snake/rules.hpp"

#include <algorithm>
#include <salvo/detail/scratch.hpp>

namespace snake {

void Snake::tick(salvo::Tick& t, const Settings& s) {
  for (const std::string_view action : t.input.presses()) {
    const auto pressed = std::ranges::find(headings, action, &Heading::action);
    if (pressed != headings.end()) queue_turn(pressed->step);
  }
  waited += tick_time;
  if (waited < step_time(s)) return;
  waited %= step_time(s);
  step(t, s.board);
}

int Snake::step_time(const Settings& s) const {
  const int meals = static_cast<int>(body.size()) - first_length;
  return std::max(s.step_ms - meals * s.quicken_ms, std::min(s.fastest_ms, s.step_ms)) * salvo::ticks_per_second;
}

// Each turn is checked against the one before it, so two quick ones cannot add up to a step backwards.
void Snake::queue_turn(ivec2 turn) {
  const ivec2 before = turns.empty() ? heading() : turns.back();
  if (turns.size() < 2 && turn != before && turn != -before) turns.push_back(turn);
}

// The tail moves on as the head moves in, so its cell is free.
bool Snake::deadly(ivec2 cell, const Board& board) const {
  return !board.contains(cell) || std::find(body.begin(), body.end() - 1, cell) != body.end() - 1;
}

void Snake::step(salvo::Tick& t, const Board& board) {
  const ivec2 next = body.front() + (turns.empty() ? heading() : turns.front());
  if (!turns.empty()) {
    turns.erase(turns.begin());
    t.cues.sound("turn");
  }
  if (deadly(next, board)) {
    t.finished = true;
    t.cues.sound("crash");
    t.cues.shake(6);
    return;
  }
  trail = body.back();
  body.insert(body.begin(), next);
  if (next != food) {
    body.pop_back();
    return;
  }
  meal = next;
  ate_at = t.now;
  t.score = std::ssize(body) - first_length;
  place_food(t, board);
  t.finished = !food;
  t.cues.sound(food ? "eat" : "win", {.pitch = 1 + static_cast<float>(t.score % 5) / 12});
}

void Snake::place_food(salvo::Tick& t, const Board& board) {
  const salvo::Scratch<bool> taken(board.cells());
  std::ranges::fill(taken, false);
  for (const ivec2 cell : body) taken[board.index(cell)] = true;

  food.reset();
  const int free_cells = board.cells() - static_cast<int>(body.size());
  if (free_cells == 0) return;
  int to_skip = t.random.whole(0, free_cells - 1);
  for (int index = 0; !food; ++index) {
    if (!taken[index] && to_skip-- == 0) food = ivec2(index % board.width, index / board.width);
  }
}

salvo::Rules rules() {
  return salvo::define<Snake>({.id = "snake",
                               .title = "Snake",
                               .actions = {"left", "right", "up", "down"},
                               .presets = {{"classic", Settings{.quicken_ms = 0, .smooth = false}}}});
}

}  // namespace snake
