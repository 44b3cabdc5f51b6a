// Tiles are laid out in pixels about the view, in doubles, so that neighbours get the very same edges however far the
// camera has gone. Backgrounds and maps share this.
#pragma once

#include <salvo/detail/scratch.hpp>

#include "draw/canvas_state.hpp"

namespace salvo {

// Pixels that are turned as the camera is, but neither scaled nor shifted.
struct PixelFrame {
  explicit PixelFrame(const PassBuilder& builder);

  glm::dvec2 from_screen(glm::dvec2 pixel) const;
  // Gives records in this frame batches of their own, in which their many pixels get the cheapest shader.
  void add(Canvas::State& canvas, std::span<const Record> records, bool tinted) const;

  double scale;  // pixels to a unit of the layer
  BatchState state;
  Rect sight;

 private:
  glm::dvec2 heading_;
};

// The step, in pixels, to which the edges of tiles of this size are rounded, so that each distance between two of them
// fits a Record's scale exactly, and a quad ends just where the next begins.
double edge_grain(double size);

// One axis of a repeated picture, in pixels.
struct Tiling {
  static constexpr double smallest_tile = 8;  // smaller ones are drawn several to a quad

  double origin, size;  // of one tile
  double from, to;      // what is in sight
  bool repeat;
  int level = 0, repeats = 1;  // what one quad shows

  void choose_detail(float texels, bool hard_texels);
  Scratch<float> edges(bool snap) const;  // none if no tile is in sight
};

// A quad between each two edges.
Scratch<Record> quads_between(const Scratch<float>& xs, const Scratch<float>& ys, std::uint32_t cell, Color tint,
                              bool additive);

}  // namespace salvo
