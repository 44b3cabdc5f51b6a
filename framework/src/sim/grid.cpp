#include "sim/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace salvo {

Grid::Grid(float cell_size, std::size_t entries)
    : scale(cells_per_pixel(cell_size)),
      last_key(static_cast<std::uint32_t>(std::bit_ceil(2 * entries + 64) - 1)),
      // Odd, so that a column of cells reaches every key.
      row_keys((static_cast<std::uint32_t>(std::sqrt(last_key)) & ~7U) | 5U),
      starts(std::size_t{last_key} + 4) {}

std::uint32_t Grid::sort(std::span<const std::uint32_t> keys) {
  std::uint32_t* const start = starts.data();
  const std::size_t cells = std::size_t{last_key} + 1;
  std::fill_n(start, cells, 0);
  places = Scratch<std::uint32_t>(keys.size());
  std::uint32_t* const place = places.data();
  for (std::size_t i = 0; i < keys.size(); ++i) place[i] = start[keys[i]]++;
  std::uint32_t total = 0;
  for (std::size_t key = 0; key < cells; ++key) total += std::exchange(start[key], total);
  for (std::size_t key = 0; key < 3; ++key) start[cells + key] = total + start[key];
  std::uint32_t fullest = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    fullest = std::max(fullest, place[i] + 1);
    place[i] += start[keys[i]];
  }
  return fullest;
}

}  // namespace salvo
