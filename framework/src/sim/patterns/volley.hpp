// Bullets on their way from a pattern into a pool.
#pragma once

#include <salvo/sim/patterns.hpp>

namespace salvo::pattern_engine {

struct Volley {
  Spread shape = Spread::ring;
  std::int32_t count = 1, layers = 1;
  float arc = 0, offset = 0;
  Range speed;

  std::uint64_t size() const { return std::uint64_t{1} * std::max(count, 0) * std::max(layers, 0); }
};

// Where random numbers come from.
struct Dice {
  Random& random;
  std::optional<double> fixed;  // in place of each

  double roll() const { return fixed ? *fixed : random.uniform(); }
  float roll(Range range) const {
    return fixed ? range.min + (range.max - range.min) * static_cast<float>(*fixed) : random.uniform(range);
  }
};

// Gathers new bullets, so that they take one pass to launch and one spawn.
class Births {
 public:
  enum Array : std::size_t { x, y, angle, speed, offset, life, arrays };

  std::size_t size() const { return size_; }
  float* operator[](Array array) const { return values_.data() + array * room_; }  // until the next append()

  void reserve(std::size_t count);        // for so many more
  std::size_t append(std::size_t count);  // returns the first, whose values are then the caller's to give
  // Appends a volley about the angle `middle`, and gives it all but its life.
  std::size_t append(const Volley& volley, vec2 origin, float middle, const Dice& dice);
  // Turns them into velocities and positions, and forgets them. The table is good until the next append().
  SpawnTable launch(float slowest);

 private:
  Scratch<float> values_;
  std::size_t size_ = 0, room_ = 0;
};

}  // namespace salvo::pattern_engine
