#pragma once

#include <cstdint>
#include <salvo/detail/scratch.hpp>

namespace salvo {

// Entries counting-sorted by cell. The plane wraps onto the table, so the grid needs no bounds and a far outlier costs
// nothing: distant cells merely share a key. Any three cells side by side are one run of entries.
class Grid {
 public:
  Grid(float cell_size, std::size_t entries);

  static float cells_per_pixel(float cell_size) { return 1 / (cell_size > smallest_cell ? cell_size : smallest_cell); }
  // Rounding towards zero makes cell 0 twice as wide, which does no harm and is one instruction.
  int cell(float position) const { return static_cast<int>(position * scale); }
  std::uint32_t key(int column, int row) const {
    return (static_cast<std::uint32_t>(row) * row_keys + static_cast<std::uint32_t>(column)) & last_key;
  }

  // Fills `starts` and `order`, and returns the count in the fullest cell. Entries keep their order within a cell.
  // The keys are aligned, with vector_slack after them.
  std::uint32_t sort(std::span<const std::uint32_t> keys);
  // Puts these entries' values, which are in the order of the keys, into the grid's order.
  template <class T>
  void arrange(const T* values, std::size_t first, std::size_t last, T* arranged) const {
    const std::uint32_t* const from = order.data();
    for (std::size_t entry = first; entry < last; ++entry) arranged[entry] = values[from[entry]];
  }

  float scale;
  std::uint32_t last_key;
  std::uint32_t row_keys;
  Scratch<std::uint32_t> starts;  // by key, up to last_key + 3
  Scratch<std::uint32_t> order;   // indices into the keys; those of the first two cells come again at the end

 private:
  static constexpr float smallest_cell = 0.25F;  // keeps cell numbers within an int
};

}  // namespace salvo
