#pragma once

#include <cstdint>
#include <salvo/core/random.hpp>
#include <salvo/sim/cues.hpp>
#include <salvo/sim/input.hpp>
#include <salvo/sim/time.hpp>

namespace salvo {

// What a game's `tick` is given. It is called 60 times a second while the game is being played.
struct Tick {
  const Input& input;
  Random& random;    // for the rules
  Random& cosmetic;  // for particles, so that adding some leaves the rules' numbers alone
  Cues& cues;
  std::int64_t& score;
  Rect field;             // the game's view, from (0, 0)
  std::uint32_t now = 0;  // the world's clock: ticks played in this game before this one

  bool finished = false;    // set it to end the game
  bool clock_held = false;  // set it in each tick that the world stands still, as under an upgrade menu

  float seconds() const { return static_cast<float>(now) * tick_seconds; }
};

// A value outside any pool, such as the hero's position, that drawing blends between ticks.
template <class T>
class Smooth {
 public:
  Smooth(T value = {}) : value_(value), previous_(value) {}

  const T& get() const { return value_; }
  void set(T value, std::uint32_t now) {
    if (set_until_ != now + 1) previous_ = value_;
    set_until_ = now + 1;
    value_ = value;
  }
  void teleport(T value) { value_ = previous_ = value; }
  // As drawn `alpha` of the way through the tick that brought the clock to `now`.
  T at(std::uint32_t now, float alpha) const {
    return set_until_ == now ? previous_ + (value_ - previous_) * alpha : value_;
  }

  T& field() { return value_; }  // what `fields` visits

 private:
  T value_;
  T previous_;
  std::uint32_t set_until_ = 0;
};

}  // namespace salvo
