// What the reference's quads and triangles share: reading texels and writing pixels.
#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "draw/draw_list.hpp"

namespace salvo::plain {

using glm::vec4;  // premultiplied, 0 to 1

inline vec4 premultiplied(Color color) {
  return vec4(color.r, color.g, color.b, 255) * (static_cast<float>(color.a) / 65025);
}

inline vec4 texel_at(const Bitmap& bitmap, ivec2 at) {
  const Texel texel = bitmap.at(std::clamp(at.x, 0, bitmap.width - 1), std::clamp(at.y, 0, bitmap.height - 1));
  return vec4(texel.r, texel.g, texel.b, texel.a) / 255.0F;
}

// `fetch` gives the texel at whole coordinates. `per_pixel` is how many texels a pixel spans.
template <class Fetch>
vec4 filtered(vec2 at, Filter filter, vec2 per_pixel, const Fetch& fetch) {
  if (filter == Filter::nearest) return fetch(ivec2(glm::floor(at)));
  const vec2 ramp = filter == Filter::crisp ? glm::clamp(per_pixel, 1e-4F, 1.0F) : vec2(1);
  const ivec2 low = glm::floor(at - 0.5F);
  const vec2 weight = glm::clamp((at - vec2(low + 1)) / ramp + 0.5F, 0.0F, 1.0F);
  return glm::mix(glm::mix(fetch(low), fetch(low + ivec2(1, 0)), weight.x),
                  glm::mix(fetch(low + ivec2(0, 1)), fetch(low + 1), weight.x), weight.y);
}

inline void blend_pixel(Color& pixel, vec4 source, bool additive, Blending blending) {
  const vec4 beneath(pixel.r, pixel.g, pixel.b, 0);
  const vec4 kept = blending == Blending::screen ? 1.0F - source : vec4(additive ? 1 : 1 - source.a);
  const vec4 blended = blending == Blending::multiply ? source * beneath : source * 255.0F + beneath * kept;
  const vec4 sum = glm::min(blended + 0.5F, 255.0F);
  pixel = {static_cast<std::uint8_t>(sum.r), static_cast<std::uint8_t>(sum.g), static_cast<std::uint8_t>(sum.b)};
}

// Draws a batch of triangles on the part of an opaque picture from `min` up to `max`.
void draw_triangles(Image& image, ivec2 min, ivec2 max, const Batch& batch, const Transform& transform,
                    const DrawList& list);

}  // namespace salvo::plain
