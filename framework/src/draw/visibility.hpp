// What can be seen of a grid of walls from one point, exactly.
#pragma once

#include <salvo/detail/scratch.hpp>
#include <salvo/sim/walls.hpp>

namespace salvo {

// The far side of a triangle that has its third corner at the eye. Points are in cells from the eye.
struct SightWedge {
  vec2 from, to;  // clockwise
  vec2 inward;    // the unit step into the wall that it ends at; zero if it ends out of reach instead
};

// Clockwise all round, as far as `reach` cells along each axis. The eye's own cell counts as open.
// `within` is where the eye is in that cell, from 0 to 1.
Scratch<SightWedge> sight_wedges(const Walls& walls, ivec2 cell, vec2 within, float reach);

}  // namespace salvo
