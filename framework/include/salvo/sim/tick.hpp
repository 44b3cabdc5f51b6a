#pragma once

#include <cstdint>
#include <salvo/core/random.hpp>
#include <salvo/detail/tick_context.hpp>
#include <salvo/sim/cues.hpp>
#include <salvo/sim/input.hpp>
#include <salvo/sim/time.hpp>
#include <span>
#include <utility>

namespace salvo {

class Ui;  // in <salvo/ui/ui.hpp>

// What a game's `tick` is given. It is called 60 times a second while the game is being played.
struct Tick {
  const Input& input;  // the first player's, who is always present and has the pointer
  Random& random;      // for the rules
  Random& cosmetic;    // for particles, so that adding some leaves the rules' numbers alone
  Cues& cues;
  std::int64_t& score;
  Ui& ui;                                     // shops and dialogue: it shows what this tick puts on it
  Rect field;                                 // the game's view, from (0, 0)
  std::uint32_t now = 0;                      // the world's clock: ticks played in this game before this one
  std::span<const Input> players{&input, 1};  // as many as GameInfo::players, present or not

  bool finished = false;    // set it to end the game
  bool clock_held = false;  // set it in each tick that the world stands still, as under an upgrade menu
  // Slow motion, from 0.02 to 1. Ticks stay the same but come less often. It lasts until it is changed or the game
  // ends.
  float time_scale = 1;
  float hit_stop = 0;  // set it to freeze the world at the end of this tick, for up to 10 real seconds

  float seconds() const { return static_cast<float>(now) * tick_seconds; }
};

// A value outside any pool, such as the hero's position, that drawing blends between ticks.
// `collide` sweeps a Shape that is centred on a Smooth<vec2> along the same path.
template <class T>
class Smooth {
 public:
  Smooth(T value = {}) : value_(value), previous_(value) {}

  const T& get() const { return value_; }
  void set(T value, std::uint32_t now) {
    const bool again = std::exchange(set_until_, now + 1) == now + 1;
    if constexpr (is_point) detail::TickContext::glide(this, value_, value, again);
    if (!again) previous_ = value_;
    value_ = value;
  }
  void teleport(T value) {
    if constexpr (is_point) detail::TickContext::forget_glide(this);
    value_ = previous_ = value;
  }
  void shift(T by) {  // moves the origin, as a pool's shift() does
    if constexpr (is_point) detail::TickContext::shift_glide(this, by);
    value_ += by;
    previous_ += by;
  }
  // Its glide in this tick, for Shape::moved of a shape that goes along with it but has another centre.
  vec2 moved() const { return detail::TickContext::glide_to(value_); }
  // As drawn `alpha` of the way through the tick that brought the clock to `now`.
  T at(std::uint32_t now, float alpha) const {
    return set_until_ == now ? previous_ + (value_ - previous_) * alpha : value_;
  }

  T& field() { return value_; }  // what `fields` visits

 private:
  static constexpr bool is_point = std::is_same_v<T, vec2>;

  T value_;
  T previous_;
  std::uint32_t set_until_ = 0;
};

}  // namespace salvo
