#pragma once

#include <span>

#include "assets/art/budget.hpp"
#include "assets/art/json.hpp"

namespace salvo {

// Gives a sheet's frames their clips, from tags, animations or else their names, and the pivots of its slices.
// `roots` are the sheet's JSON files, the one that was asked for first.
void add_sheet_clips(std::span<const Json* const> roots, Artwork& artwork, Budget& budget);

}  // namespace salvo
