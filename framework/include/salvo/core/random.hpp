#pragma once

#include <cstdint>
#include <salvo/core/math.hpp>
#include <span>

namespace salvo {

// PCG32 with Salvo's own range mapping, so that one seed gives one sequence on every platform.
// Draw one number per statement: C++ leaves the order of a call's arguments to the compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0);

  std::uint32_t next();                 // 32 random bits
  int whole(int low, int high);         // both included, without bias
  float uniform(Range range = {0, 1});  // min included; max only through rounding
  float uniform(float low, float high) { return uniform({low, high}); }
  bool chance(float probability);                        // 0 is never, 1 always
  vec2 point(Rect area);                                 // uniform inside
  std::size_t weighted(std::span<const float> weights);  // an index, in proportion to its weight

  void fields(auto& f) {
    f("state", state_);
    f("increment", increment_);
  }

 private:
  std::uint64_t state_ = 0;
  std::uint64_t increment_;
};

}  // namespace salvo
