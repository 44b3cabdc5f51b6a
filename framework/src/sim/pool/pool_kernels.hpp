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
  // See PoolBase::ExpiryCache. The words from `cached_words` on are filled in, unless it is null.
  std::int8_t* cache;
  std::size_t cached_words;
  std::int8_t cache_age;  // the ticks since the cache's own start
};
Advanced move_and_cull(const MoveJob& job);

// Leaves in `slots` those that did not end where they were promised to, or that moved with no promise at all.
void narrow_to_strays(const detail::Paths::LastTick& paths, std::span<Word> slots);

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
