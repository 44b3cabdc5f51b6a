#include <algorithm>
#include <atomic>
#include <salvo/core/cell_grid.hpp>
#include <salvo/core/error.hpp>

namespace salvo::detail {

std::size_t checked_cell_count(ivec2 size) {
  if (std::min(size.x, size.y) < 0 || std::max(size.x, size.y) > Fields::Cells::most_across) {
    fail("a grid has 0 to {} cells each way, not {} x {}", Fields::Cells::most_across, size.x, size.y);
  }
  return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

std::uint64_t new_grid_version() {
  static std::atomic<std::uint64_t> latest = 0;
  return ++latest;
}

}  // namespace salvo::detail
