// A corner of the triangles that strips, arcs, polygons and lights are made of. shaders/triangle.frag shades them.
#pragma once

#include <salvo/core/math.hpp>

#include "draw/record_layout.hpp"

namespace salvo {

// Plain triangles show their colour where (along, across) is within 1 of (0, 0), and fade out towards that circle.
// Textured ones show a cell from Catalog::tile: `along` is 0 at its left side and 1 at its right, and `across` is -1
// half a pixel above it and 1 half a pixel below, where they have faded out.
struct StripVertex {
  // Of `look`. A plain one has its softness in the low byte and its core in the next; a textured one has its cell.
  static constexpr std::uint32_t additive = 1U << 31, repeats = 1U << 30;
  static constexpr int fraction_bits = 8;
  static constexpr float least_fade = 1.5F;  // pixels over which a plain edge fades, along a smooth step
  static constexpr float core_edge = 0.42F, core_fade = 0.28F;  // of the width

  vec2 position;
  float along, across;
  float width;  // how many pixels an `across` of 1 stands for
  Color color;
  std::uint32_t look;  // the same all over a triangle
};

inline constexpr std::uint32_t vertex_words = sizeof(StripVertex) / sizeof(std::uint32_t);

// Of triangles that show their colour all over.
inline StripVertex solid_vertex(vec2 position, Color color, bool additive) {
  return {position, 0, 0, StripVertex::least_fade, color, additive ? StripVertex::additive : 0};
}

}  // namespace salvo
