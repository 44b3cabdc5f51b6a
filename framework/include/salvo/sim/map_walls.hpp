// The solid cells of a tile map, as Walls.
#pragma once

#include <salvo/sim/tile_map.hpp>
#include <salvo/sim/walls.hpp>

namespace salvo {

// A tile, an object or a whole layer is solid if it has the flag `property`, hidden or not. So is a cell of an IntGrid
// whose value has that name.
struct MapWallRules {
  std::string_view property = "solid";
  std::string_view layer;    // everything on this layer or group is solid too
  std::vector<Tile> values;  // as are these values of any IntGrid; with `layer`, only these, and only there
  bool shapes = true;        // as is what a tile's collision shapes cover; with any, they count in place of its square
  std::string_view cost = "cost";  // the property of a tile, an object or a layer that gives the cost of crossing it
  int divisions = 1;               // 1 to 16: how many cells of the walls lie along a side of one of the map's
};

// They cover the map's bounds. A cell is solid if anything solid reaches more than about a pixel into it.
Walls walls_of(const TileMap& map, const MapWallRules& rules = {});

}  // namespace salvo
