// A grid of tiles, as a map's layer has one. The rules can make or copy one, keep it in their state, and change it.
#pragma once

#include <salvo/core/cell_grid.hpp>

namespace salvo {

// A tileset's `first` plus the tile's id in it, as in Tiled's files, and any of the flips below. 0 is no tile.
using Tile = std::uint32_t;

inline constexpr Tile tile_flip_x = 1U << 31, tile_flip_y = 1U << 30;
inline constexpr Tile tile_flip_diagonal = 1U << 29;  // swaps x and y, before the other two apply
inline constexpr Tile last_tile = (1U << 28) - 1;

constexpr Tile unflipped(Tile tile) { return tile & last_tile; }

class TileGrid {
 public:
  TileGrid() = default;
  explicit TileGrid(ivec2 size, ivec2 first = {0, 0}) : cells_(size), first_(first) {}  // empty; 16,384 a side at most

  ivec2 size() const { return cells_.size(); }  // columns and rows
  ivec2 first() const { return first_; }        // its top left cell, which is negative in some infinite maps

  Tile at(ivec2 cell) const { return cells_.get(inner(cell)); }       // 0 outside
  void set(ivec2 cell, Tile tile) { cells_.set(inner(cell), tile); }  // does nothing outside
  void fill(ivec2 corner, ivec2 size, Tile tile);                     // a rectangle of cells, from its top left one
  std::span<const Tile> cells() const { return cells_.cells(); }      // row by row

  void fields(auto& f) {
    f("cells", cells_);
    f("first", first_);
  }

 private:
  ivec2 inner(ivec2 cell) const { return ivec2(glm::uvec2(cell) - glm::uvec2(first_)); }  // without overflow

  CellGrid<Tile> cells_;
  ivec2 first_{0};
};

}  // namespace salvo
