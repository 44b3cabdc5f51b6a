// llvmpipe fills an upright rectangle several times faster than a turned quad. So on a software driver a turned sprite
// is drawn as its bounding box, from a copy of its frame with a margin wide enough that the box's corners show nothing.
// The other half is BOXED in shaders/sprite.vert.
#pragma once

#include "draw/draw_list.hpp"

namespace salvo::gl {

inline constexpr int least_texture_size_for_boxes = 512;  // a frame with its margin can be 330 texels wide

// That copy, with its Cell::reach; nothing if it would look different or cost more than it saves.
std::optional<Cutout> boxed_cutout(const Cutout& plain, Boxing boxing);

}  // namespace salvo::gl
