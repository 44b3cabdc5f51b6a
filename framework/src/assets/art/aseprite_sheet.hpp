#pragma once

#include "assets/art/budget.hpp"
#include "assets/art/json.hpp"

namespace salvo {

// Where a frame lies on the sprite's canvas, if "Split Grid" cut it out. Otherwise 0, 0.
ivec2 grid_cell_corner(const Json& frame);

// Gives a sheet the clips of its `frameTags`, and its `slices` with their pivots.
void add_tags_and_slices(const Json& root, Artwork& artwork, Budget& budget);

}  // namespace salvo
