// A frame of art, and the copies of it that a canvas makes for drawing it small or tiled.
#pragma once

#include <algorithm>
#include <bit>

#include "draw/draw_list.hpp"

namespace salvo {

// Levels of detail, like mipmaps, but each a picture of its own, so that any backend samples it the plain, fast way and
// nothing bleeds. Level n has 2^(-n/2) of the texels along an axis. The level that is chosen shows 0.81 to 1.14 texels
// a pixel, at which the brightness of even a line one texel wide varies by under 15% as it moves.
struct Mipmap {
  // In pixels a texel. Down to half its size, filtering still reads every texel of the art, which is sharper than a
  // copy.
  static constexpr float least_unreduced = 0.495F;
  static constexpr float bias = 0.6484F;  // 2^-0.625, which centres the range of texels a pixel
  static constexpr int last_level = 63;

  // pack.cpp does the same over vectors.
  static int level(float pixels_a_texel) {
    if (pixels_a_texel >= least_unreduced) return 0;
    const auto exponent = static_cast<int>(std::bit_cast<std::uint32_t>(pixels_a_texel * pixels_a_texel * bias) >> 23);
    return std::clamp(126 - exponent, 0, last_level);
  }
  static ivec2 levels(vec2 pixels_a_texel) { return {level(pixels_a_texel.x), level(pixels_a_texel.y)}; }
  // At this level the whole frame is a quarter of a pixel, and too faint to flicker.
  static int deepest_level(const AtlasFrame& frame) {
    return level(0.25F / static_cast<float>(std::max(frame.bitmap->width, frame.bitmap->height)));
  }
  static int texels(float full, int level);  // what is left of `full` texels
};

Cutout whole_cutout(const AtlasFrame& frame);

// `finer` is the same frame at a lower level.
Cutout reduced_cutout(const AtlasFrame& frame, ivec2 level, const Cutout& finer);

// The untrimmed frame, repeated, as the unit square from (0, 0).
Cutout tile_cutout(const AtlasFrame& frame, ivec2 level, ivec2 repeats);

}  // namespace salvo
