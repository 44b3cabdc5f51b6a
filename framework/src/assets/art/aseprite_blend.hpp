// Aseprite's blend modes, in its own 8-bit arithmetic, so that every pixel equals the editor's.
#pragma once

#include <salvo/core/color.hpp>
#include <span>

namespace salvo::aseprite {

// In the order of their numbers in a file.
enum class BlendMode {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide,
};

// a * b / 255, rounded as Aseprite rounds it. `a` may be negative.
constexpr int times(int a, int b) {
  const int product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

// Blends `top` onto as many pixels at `bottom`. Both have straight alpha. `opacity` is from 0 to 255.
void blend_row(std::span<const Color> top, Color* bottom, BlendMode mode, int opacity);

}  // namespace salvo::aseprite
