#pragma once

#include <cmath>

namespace salvo {

// A trail's width as a share of its head's, where this share of its time is left. Hits and drawing both follow it.
inline float trail_taper(float left) {
  const float past = 1 - left * 1.6F;
  const float thinned = (past + std::abs(past)) / 2;  // at least 0, in a way that compilers vectorise
  return 1 - thinned * thinned;
}

}  // namespace salvo
