// Snake: eat, grow, and keep clear of the walls and of yourself. Positions are cells.
#pragma once

#include <optional>
#include <salvo/runtime/rules.hpp>
#include <vector>

namespace snake {

using salvo::ivec2;

inline constexpr float cell_size = 20;

struct Board {
  int width = 40, height = 30;

  int cells() const { return width * height; }
  bool contains(ivec2 cell) const { return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height; }
  int index(ivec2 cell) const { return cell.y * width + cell.x; }

  void fields(auto& f) {
    f("width", width, {.min = 4, .max = 200, .help = "in cells", .restart = true});
    f("height", height, {.min = 3, .max = 200, .help = "in cells", .restart = true});
  }
};

struct Settings {
  Board board;
  int step_ms = 100;
  int quicken_ms = 1;
  int fastest_ms = 55;
  bool smooth = true;

  void fields(auto& f) {
    f("board", board);
    f("step_ms", step_ms, {.min = 17, .max = 2000, .help = "time between steps, at first"});
    f("quicken_ms", quicken_ms, {.min = 0, .max = 100, .help = "how much each meal shortens it"});
    f("fastest_ms", fastest_ms, {.min = 17, .max = 2000, .help = "where the shortening stops"});
    f("smooth", smooth, {.help = "the snake glides from cell to cell"});
  }
};

struct Heading {
  std::string_view action;
  ivec2 step;
};
inline constexpr std::array<Heading, 4> headings{
    {{"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}}};

struct Snake {
  using Settings = snake::Settings;
  static constexpr int first_length = 3;
  // Time is counted in sixtieths of a millisecond, so that both a tick and a step are whole numbers.
  static constexpr int tick_time = 1000;

  std::vector<ivec2> body{{3, 2}, {2, 2}, {1, 2}};  // head first
  ivec2 trail{0, 2};                                // where the tail was before the last step
  std::vector<ivec2> turns;                         // waiting for the next steps
  std::optional<ivec2> food;                        // none once the board is full
  int waited = 0;                                   // since the last step
  ivec2 meal{0};                                    // where and when it last ate
  std::optional<std::uint32_t> ate_at;

  void fields(auto& f) {
    f("body", body);
    f("trail", trail);
    f("turns", turns);
    f("food", food);
    f("waited", waited);
    f("meal", meal);
    f("ate_at", ate_at);
  }

  static salvo::vec2 view(const Settings& s) { return salvo::vec2(s.board.width, s.board.height) * cell_size; }
  void start(salvo::Tick& t, const Settings& s) { place_food(t, s.board); }
  void tick(salvo::Tick& t, const Settings& s);
  void autoplay(salvo::Controls& controls, const Settings& s) const;

  ivec2 heading() const { return body[0] - body[1]; }
  int step_time(const Settings& s) const;
  bool deadly(ivec2 cell, const Board& board) const;  // to step on next

 private:
  void queue_turn(ivec2 turn);
  void step(salvo::Tick& t, const Board& board);
  void place_food(salvo::Tick& t, const Board& board);
};

salvo::Rules rules();

}  // namespace snake
