#pragma once

#include <salvo/detail/pool_base.hpp>

namespace salvo {

struct MoveJob {
  float* x;
  float* y;
  const float* vx;
  const float* vy;
  const std::uint32_t* expires;
  std::span<Word> alive;
  Word* removed;
  std::uint32_t clock;
  vec2 min, max;
};
Advanced move_and_cull(const MoveJob& job);

// Moves the values of the live slots to the front of a column, in order.
void close_holes(void* values, std::size_t value_bytes, std::span<const Word> alive);

// Leaves in `slots` those that did not end where they were promised to, or that moved with no promise at all.
void narrow_to_strays(const detail::Paths::LastTick& paths, std::span<Word> slots);

// The random values of a burst's entities from `first` on, which do not depend on how the burst is split up.
// It writes whole vectors, so it overruns each array by less than vector_slack.
struct BurstArrays {
  float *x, *y, *vx, *vy;
  std::uint32_t *expires, *started;
  std::uint32_t clock;
};
void draw_burst(const Burst& burst, std::uint32_t key, std::size_t first, std::size_t count, const BurstArrays& out);

// ticks[i] = base + to_ticks(seconds[i])
void add_ticks(const float* seconds, std::size_t count, std::uint32_t base, std::uint32_t* ticks);

// Calls visit(T{}) with the unsigned type that has the size of a column's values, to copy them as such.
template <class Visit>
void with_word_of_size(std::size_t bytes, const Visit& visit) {
  switch (bytes) {
    case 1: return visit(std::uint8_t{});
    case 2: return visit(std::uint16_t{});
    case 4: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
  }
}

}  // namespace salvo
