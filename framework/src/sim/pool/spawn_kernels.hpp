// Writing the values of new entities. These write whole vectors, so they overrun each array by less than 64 bytes.
#pragma once

#include <salvo/detail/pool_base.hpp>

namespace salvo {

enum class Supply {
  none,       // the spawn writes the column itself
  same,       // one value for all
  each,       // an array of the column's values
  each_life,  // an array of seconds, which become ticks on the pool's clock
};
struct ColumnSource {
  const void* data;
  Supply supply;
};

struct SpawnJob {
  std::byte* storage;
  const std::size_t* offsets;  // of each column in `storage`
  std::span<const ColumnType* const> types;
  const ColumnSource* sources;
  Slot first_slot;
  std::uint32_t clock;
};
// Writes `count` of the spawn's entities, from its `first` on.
void fill_columns(const SpawnJob& job, std::size_t first, std::size_t count);

// The random values of a burst's entities from `first` on, which do not depend on how the burst is split up.
struct BurstArrays {
  float *x, *y, *vx, *vy;
  std::uint32_t *expires, *started;
  std::uint32_t clock;
};
void draw_burst(const Burst& burst, std::uint32_t key, std::size_t first, std::size_t count, const BurstArrays& out);

}  // namespace salvo
