// Slow motion and hit-stop. Games do not use this header; they set Tick::time_scale and Tick::hit_stop.
#pragma once

#include <cstdint>
#include <salvo/sim/time.hpp>

namespace salvo::detail {

// A session ticks 60 times a second at any scale. In each of its ticks, drawing moves on through a part of the game's
// last tick, and the game's next tick runs when all of the last has been drawn. Parts are whole numbers, so replays
// repeat.
class TimeScale {
 public:
  bool in_use() const { return *this != TimeScale(); }
  float scale() const { return static_cast<float>(scale_) / whole; }
  std::int32_t frozen_ticks() const { return frozen_ticks_; }
  bool game_tick_is_next() const { return drawn_ + step_ >= whole && frozen_ticks_ <= 0; }
  // How far through the game's last tick drawing is, `alpha` of the way to the session's next. It can pass 1.
  float drawn(float alpha) const { return (static_cast<float>(drawn_) + static_cast<float>(step_) * alpha) / whole; }

  // Each of the session's ticks calls one of these two.
  bool advance();  // whether the game's tick runs in it
  void pause();

  // After the game's `start` or `tick`. When the world has not moved there is nothing to draw slowly.
  void set(float scale, float hit_stop_seconds, bool world_moved);

  void fields(auto& f) {
    f("scale", scale_, {.min = 1, .max = whole});
    f("drawn", drawn_, {.min = 0, .max = whole});
    f("step", step_, {.min = 0, .max = whole});
    f("frozen_ticks", frozen_ticks_, {.min = 0});
  }
  bool operator==(const TimeScale&) const = default;

 private:
  static constexpr std::int32_t whole = tick_parts;

  void choose_step();

  std::int32_t scale_ = whole;
  std::int32_t drawn_ = 0;     // of the game's last tick, at the session's last
  std::int32_t step_ = whole;  // what is drawn until the session's next tick
  std::int32_t frozen_ticks_ = 0;
};

}  // namespace salvo::detail
