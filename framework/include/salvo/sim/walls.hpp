// A world of solid cells. <salvo/sim/wall_collision.hpp> keeps pools out of them, and <salvo/sim/flow_field.hpp> finds
// routes round them.
#pragma once

#include <optional>
#include <salvo/core/cell_grid.hpp>

namespace salvo {

namespace detail {
class WallsBase {};  // by which DarknessStyle points to Walls without naming them
}  // namespace detail

// Where a ray met a wall.
struct WallHit {
  vec2 point{0};       // just short of the wall, by a hundredth of a pixel or so
  vec2 normal{0};      // out of the wall, along one axis; zero if the ray began inside it
  ivec2 cell{0};       // the solid one, which may be outside the grid
  float fraction = 0;  // of the way from the ray's start to its end
};

// A grid of cells, each solid or open, with a cost for walking through it. Keep it in the game's fields; the rules may
// change it at any time. All that is outside the grid is solid, but a Walls with no cells stops nothing.
class Walls : public detail::WallsBase {
 public:
  static constexpr int most_cost = 127;

  Walls() = default;
  // All open, at cost 1. `size` is in cells, at most 16,384 each way; `cell_size` and `origin` are in pixels.
  Walls(ivec2 size, vec2 cell_size, vec2 origin = vec2(0));
  Walls(ivec2 size, float cell_size, vec2 origin = vec2(0)) : Walls(size, vec2(cell_size), origin) {}

  ivec2 size() const { return cells_.size(); }  // columns and rows
  bool empty() const { return cells_.cells().empty(); }
  vec2 cell_size() const { return cell_size_; }
  vec2 origin() const { return origin_; }  // the top left corner of cell (0, 0)
  Rect bounds() const;
  ivec2 cell_at(vec2 point) const;  // at most one cell outside the grid
  Rect rect_of(ivec2 cell) const;
  void shift(vec2 by) { origin_ += by; }  // moves the origin, as a pool's shift() does

  bool solid(ivec2 cell) const { return cells_.contains(cell) ? (cells_.get(cell) & solid_bit) != 0 : !empty(); }
  bool solid_at(vec2 point) const { return solid(cell_at(point)); }
  int cost(ivec2 cell) const { return (cells_.get(cell) & ~solid_bit) + 1; }
  // These do nothing outside the grid, and cost nothing if the cell is so already.
  void set_solid(ivec2 cell, bool solid = true);
  void set_cost(ivec2 cell, int cost);  // 1 to most_cost: crossing it counts as this many cells of a route
  // The same for every cell whose centre is in the area. They are templates only so that `{3, 4}` means a cell.
  template <class = void>
  void set_solid(Rect area, bool solid = true) {
    for_cells_in(area, [&](ivec2 cell) { set_solid(cell, solid); });
  }
  template <class = void>
  void set_cost(Rect area, int cost) {
    for_cells_in(area, [&](ivec2 cell) { set_cost(cell, cost); });
  }

  // For one body outside any pool, such as a hero. `box` is its width and height.
  bool overlaps(vec2 center, vec2 box) const;
  // Where it ends if it tries to move by `step`, sliding along what it meets. If it begins in a wall it is put out.
  vec2 slide(vec2 center, vec2 box, vec2 step) const;
  // The nearest place where it fits, within 16 cells of `center` or of the grid's edge.
  std::optional<vec2> nearest_open(vec2 center, vec2 box) const;

  std::optional<WallHit> ray(vec2 from, vec2 to) const;  // the first wall on the way
  bool in_sight(vec2 from, vec2 to) const { return !ray(from, to); }

  // As CellGrid::version: for a cache of something that is derived from the cells.
  std::uint64_t version() const { return cells_.version(); }

  void fields(auto& f) {
    f("cells", cells_);
    f("cell_size", cell_size_);
    f("origin", origin_);
    f.ignore(windows_);
    f.ignore(windows_version_);
  }

 private:
  friend struct WallMap;
  static constexpr std::uint8_t solid_bit = 128;  // the other bits are the cost less 1

  void for_cells_in(Rect area, FunctionRef<void(ivec2)> visit) const;

  CellGrid<std::uint8_t> cells_;
  vec2 cell_size_{1};
  vec2 origin_{0};
  mutable std::vector<std::uint8_t> windows_;  // the solid bits as the kernels read them: see WallMap
  mutable std::uint64_t windows_version_ = 0;  // of the cells that they show
};

}  // namespace salvo
