#pragma once

#include "draw/reference.hpp"

namespace salvo::bench {

// Compares every pixel with the reference, which is asked for with its sprites moved by a fraction of a pixel.
Difference check_picture(const Image& picture, FunctionRef<Image(vec2 nudge)> reference);

}  // namespace salvo::bench
