// Drawing tile maps. A call costs what is in view, and leaves no seams at any zoom.
#pragma once

#include <salvo/draw/canvas.hpp>
#include <salvo/sim/tile_map.hpp>

namespace salvo {

struct MapStyle {
  // Which of Tiled's tile objects are drawn. One with a class usually marks where the game spawns something.
  enum class Objects { none, without_class, all };

  std::string_view layer;           // only this layer or group; a layer that is named shows even if it is hidden
  std::string_view below, above;    // only what is beneath, or over, this layer or group
  const TileGrid* tiles = nullptr;  // in place of the tiles of `layer`, such as a copy that the rules change
  vec2 offset{0};                   // where the map's (0, 0) is
  Color tint = white;
  bool parallax = true;
  Objects objects = Objects::without_class;  // in a layer with `y_sort` they sort with the sprites
};

// Its visible layers, bottom first, on the canvas's current layer. Tiles are animated by the world's clock.
void draw_map(Canvas& canvas, const TileMap& map, const MapStyle& style = {});

// A grid that the rules have made, in cells of the tileset's tile size. Of the style, `offset` and `tint` apply.
void draw_tiles(Canvas& canvas, const TileGrid& tiles, const Tileset& tileset, const MapStyle& style = {});

}  // namespace salvo
