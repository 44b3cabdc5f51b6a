#pragma once

#include <salvo/sim/pool_base.hpp>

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

// Slot lists have this much room after their end, which the kernels that write them overrun.
inline constexpr std::size_t slot_slack = word_slots + vector_slack;

struct HoleJob {
  Word* alive;
  Word* fresh;
  const Word* removed;
  std::size_t first_word;
  std::size_t count;  // no more than there are
  Word* taken;        // receives one word for each word passed
  Slot* slots;
};
// Takes the lowest holes, and returns the number of words passed.
std::size_t take_holes(const HoleJob& job);

// The random values of a burst's entities from `first` on, which do not depend on how the burst is split up.
struct BurstBlock {
  static constexpr std::size_t size = 256;
  alignas(64) float x[size], y[size], vx[size], vy[size], life[size], clip_offset[size];
};
void draw_burst(const Burst& burst, std::uint32_t key, std::size_t first, std::size_t count, BurstBlock& block);

// ticks[i] = base + sign * to_ticks(seconds[i])
void add_ticks(const float* seconds, std::size_t count, std::uint32_t base, int sign, std::uint32_t* ticks);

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
