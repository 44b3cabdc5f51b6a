#pragma once

#include <salvo/assets/image.hpp>

namespace salvo {

// A view fitted into an area of pixels: as large as it can be with its proportions kept, and centred.
struct Letterbox {
  Letterbox(vec2 view, PixelRect area);

  vec2 to_view(vec2 pixel) const { return (pixel - vec2(pixels.x, pixels.y)) / scale; }
  vec2 to_pixel(vec2 point) const { return point * scale + vec2(pixels.x, pixels.y); }

  PixelRect pixels;  // empty when the area is
  float scale = 1;   // pixels per view unit; always above 0
};

}  // namespace salvo
