#include "sim/collision/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <salvo/detail/parallel.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/grid.cpp"
#include <hwy/foreach_target.h>

#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

// Sorts the entries whose keys are from `low` up to `high`. Picking them out of all the keys is quick, and then each
// thread writes only its own part of the grid.
std::uint32_t sort_cells(std::span<const std::uint32_t> keys, std::uint32_t low, std::uint32_t high, Grid& grid) {
  const Scratch<std::uint32_t> room(3 * (keys.size() + vector_slack));
  std::uint32_t* const own = room.data();
  std::uint32_t* const own_keys = own + room.size() / 3;
  std::uint32_t* const places = own_keys + room.size() / 3;
  std::size_t count = 0;
  std::uint32_t total = 0;
  for (std::size_t i = 0; i < keys.size(); i += lanes) {
    const Ints key = BitCast(di, Load(du, keys.data() + i));
    const auto real = FirstN(di, std::min(keys.size() - i, lanes));
    const auto before = And(real, key < Set(di, static_cast<int>(low)));
    const auto mine = RebindMask(du, AndNot(before, And(real, key < Set(di, static_cast<int>(high)))));
    StoreU(Compress(counting_from(i), mine), du, own + count);
    StoreU(Compress(BitCast(du, key), mine), du, own_keys + count);
    count += CountTrue(du, mine);
    total += static_cast<std::uint32_t>(CountTrue(di, before));
  }

  std::uint32_t* const starts = grid.starts.data();
  std::uint32_t* const order = grid.order.data();
  std::fill(starts + low, starts + high, 0);
  for (std::size_t i = 0; i < count; ++i) places[i] = starts[own_keys[i]]++;
  const std::uint32_t fullest =
      std::accumulate(places, places + count, 0U, [](auto a, auto b) { return std::max(a, b + 1); });
  for (std::uint32_t key = low; key < high; ++key) total += std::exchange(starts[key], total);
  // In one loop, each store's address would wait for a cache miss, and hold up the loads after it.
  for (std::size_t i = 0; i < count; ++i) places[i] += starts[own_keys[i]];
  for (std::size_t i = 0; i < count; ++i) order[places[i]] = own[i];
  return fullest;
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(sort_cells);

Grid::Grid(float cell_size, std::size_t entries)
    : scale(cells_per_pixel(cell_size)),
      last_key(static_cast<std::uint32_t>(std::bit_ceil(2 * entries + 64) - 1)),
      // Odd, so that a column of cells reaches every key.
      row_keys((static_cast<std::uint32_t>(std::sqrt(last_key)) & ~7U) | 5U),
      starts(std::size_t{last_key} + 4) {}

std::uint32_t Grid::sort(std::span<const std::uint32_t> keys) {
  constexpr std::size_t most_parts = 8;  // each reads all the keys
  const std::size_t cells = std::size_t{last_key} + 1;
  order = Scratch<std::uint32_t>(2 * keys.size());
  std::array<std::uint32_t, most_parts> fullest{};
  parallel_for(most_parts, keys.size() < 40'000 ? most_parts : 1, [&](std::size_t first, std::size_t last) {
    const auto key_at = [&](std::size_t part) { return static_cast<std::uint32_t>(cells * part / most_parts); };
    fullest[first] = HWY_DYNAMIC_DISPATCH(sort_cells)(keys, key_at(first), key_at(last), *this);
  });
  for (std::size_t key = 0; key < 3; ++key) starts[cells + key] = static_cast<std::uint32_t>(keys.size()) + starts[key];
  std::copy_n(order.data(), starts[2], order.data() + keys.size());
  order.shrink(keys.size() + starts[2]);
  return std::ranges::max(fullest);
}

}  // namespace salvo
#endif
