// A rectangle of small values, such as tiles, that is one field of a game's state: it is hashed, rewound and saved in
// bulk, where a std::vector is visited item by item. It cannot be a setting, and the state file leaves it out.
#pragma once

#include <cstdint>
#include <salvo/core/fields.hpp>
#include <span>
#include <vector>

namespace salvo {

namespace detail {
std::size_t checked_cell_count(ivec2 size);
std::uint64_t new_grid_version();
}  // namespace detail

// T is a number other than bool, or an enum. Cell (0, 0) is at the top left.
template <class T>
class CellGrid {
  static_assert((std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T>,
                "a CellGrid holds numbers or enums; use std::uint8_t for bool");

 public:
  using CellType = T;

  CellGrid() = default;
  explicit CellGrid(ivec2 size, T value = {}) { reset(size, value); }

  ivec2 size() const { return size_; }  // columns and rows
  bool contains(ivec2 cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y; }
  T get(ivec2 cell, T outside = {}) const { return contains(cell) ? cells_[index(cell)] : outside; }
  void set(ivec2 cell, T value) {  // does nothing outside the grid
    if (!contains(cell)) return;
    cells_[index(cell)] = value;
    version_ = 0;
  }

  std::span<const T> cells() const { return cells_; }  // row by row
  std::span<T> edit() {                                // the same for writing, until the next call of version()
    version_ = 0;
    return cells_;
  }
  // Makes it this size, at most 16,384 cells each way, with every cell at `value`. Returns edit().
  std::span<T> reset(ivec2 size, T value = {}) {
    cells_.assign(detail::checked_cell_count(size), value);
    size_ = size;
    return edit();
  }

  // For a cache of something derived from the cells: grids with the same version have the same cells. It is never 0.
  // It is not state, so the rules' results must not depend on it.
  std::uint64_t version() const { return version_ != 0 ? version_ : version_ = detail::new_grid_version(); }

 private:
  std::size_t index(ivec2 cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(cell.x);
  }

  ivec2 size_{0};
  std::vector<T> cells_;
  mutable std::uint64_t version_ = 0;  // 0 after a change
};

}  // namespace salvo
