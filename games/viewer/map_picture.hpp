// A level as one picture, painted without OpenGL.
#pragma once

#include <salvo/assets/art.hpp>
#include <salvo/sim/tile_map.hpp>

namespace salvo::viewer {

// The level's bounds and, in a Tiled map, whatever overhangs them. It reads every picture that shows.
PixelRect painted_area(const TileMap& level, PictureFiles& pictures);

// Its visible tile and image layers at 1:1, with no objects or parallax, and animated tiles at their first frame.
Image paint_level(const TileMap& level, PixelRect area, PictureFiles& pictures);

}  // namespace salvo::viewer
