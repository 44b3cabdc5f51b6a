#pragma once

#include <cstdint>
#include <optional>
#include <salvo/core/math.hpp>
#include <salvo/sim/input.hpp>
#include <string_view>
#include <vector>

namespace salvo {

// What a game's `autoplay` is given before each tick that is played, once for each player who is present.
// Whatever it does not hold again is let go.
class Controls {
 public:
  void hold(std::string_view action, int level = Input::full);
  void tap(std::string_view action);                  // a fresh press in the coming tick
  void move(vec2 stick);                              // holds "left", "right", "up" and "down"; each part is -1 to 1
  void aim(vec2 stick);                               // the same for "aim_left", "aim_right", "aim_up" and "aim_down"
  void point(vec2 position) { pointer_ = position; }  // only the first player has a pointer
  void choose(int item) { item_ = item; }             // takes a step towards choosing that item of t.ui, counted from 0

  int player() const { return player_; }      // counted from 0
  std::uint32_t now() const { return now_; }  // the world's clock, as the coming tick will see it
  Rect field() const { return field_; }

 private:
  friend class Session;

  void lean(std::string_view negative, std::string_view positive, float part);

  const Input* input_ = nullptr;
  int player_ = 0;
  std::vector<std::uint8_t> levels_;
  std::vector<std::uint8_t> taps_;
  std::optional<vec2> pointer_;
  std::optional<int> item_;
  std::uint32_t now_ = 0;
  Rect field_;
};

}  // namespace salvo
