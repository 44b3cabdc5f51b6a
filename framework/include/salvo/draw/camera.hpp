// World units -> view units (the game's own size) -> pixels. Needs only salvo::sim, so rules can pick too.
#pragma once

#include <salvo/core/math.hpp>

namespace salvo {

struct Camera {
  vec2 center{0};      // the point of the world at the middle of the view
  float zoom = 1;      // 2 shows things twice as large
  float rotation = 0;  // the world appears turned the other way
  float shake = 0;     // view units, added to what the rules' cues ask for

  // `view` is the size of the view. Shake moves the picture only.
  vec2 to_view(vec2 world, vec2 view) const { return rotated(world - center, -rotation) * zoom + view * 0.5F; }
  vec2 to_world(vec2 point, vec2 view) const { return rotated((point - view * 0.5F) / zoom, rotation) + center; }
};

}  // namespace salvo
