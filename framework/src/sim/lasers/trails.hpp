#pragma once

#include <algorithm>

namespace salvo {

// A trail's width as a share of its head's, where this share of its time is left. Hits and drawing both follow it.
inline float trail_taper(float left) {
  const float rising = std::min(std::max(left * 1.6F, 0.0F), 1.0F);
  return rising * (2 - rising);
}

}  // namespace salvo
