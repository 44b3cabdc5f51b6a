// Where a tile's picture goes, by Tiled's rules. Walls, drawing and the viewer's export all ask here.
#pragma once

#include <algorithm>
#include <salvo/sim/tile_map.hpp>

namespace salvo::maps {

// What a picture of `size` covers, flips included, when it is stretched to `box`.
inline Rect fitted_tile(const Tileset& tileset, Tile tile, vec2 size, Rect box) {
  vec2 scale = box.size() / size;
  if (tileset.keeps_shape) scale = vec2(std::min(scale.x, scale.y));
  const vec2 middle = box.center() + tileset.offset * scale, drawn = tileset.keeps_shape ? size * scale : box.size();
  if ((tile & tile_flip_diagonal) == 0) return Rect::around(middle, drawn);
  return Rect::around(middle + (box.height - box.width) / 2, {drawn.y, drawn.x});  // on the same bottom left corner
}

// The same in a grid, from the top left of its cell.
inline Rect tile_in_cell(const Tileset& tileset, Tile tile, vec2 size, vec2 cell) {
  const vec2 box = tileset.fills_cell ? cell : size;
  return fitted_tile(tileset, tile, size, {0, cell.y - box.y, box.x, box.y});
}

// The same for a loose tile, from its position and before its rotation.
inline Rect loose_tile_area(const Tileset& tileset, const LooseTiles::Item& item, vec2 size) {
  return fitted_tile(tileset, item.tile, size, Rect::around((0.5F - item.pivot) * item.size, item.size));
}

// As far as the tileset's file says, which is all that the rules may know.
inline vec2 declared_size(const Tileset& tileset, const TileInfo& info) {
  return info.size.x > 0 && info.size.y > 0 ? info.size : vec2(tileset.tile_size);
}

}  // namespace salvo::maps
