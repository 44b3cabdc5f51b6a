// llvmpipe fills an upright rectangle several times faster than a turned quad. So on a software driver a turned sprite
// is drawn as its bounding box, from a copy of its frame with a margin wide enough that the box's corners show nothing.
// The other half is BOXED in shaders/record.glsl.
//
// Its linear filter is three times slower than its nearest one, unless a sprite is upright. So a prefiltered copy has
// the linear filter's result at many places in each texel, and is read with the nearest.
#pragma once

#include "draw/draw_list.hpp"

namespace salvo::gl {

inline constexpr int least_texture_size_for_boxes = 2048;  // a copy with its margin can be over 1,024 texels wide

// That copy, with its Cell::reach; nothing if it would look different or cost more than it saves.
std::optional<Cutout> boxed_cutout(const Cutout& plain, Boxing boxing);

}  // namespace salvo::gl
