#pragma once

#include "draw/record.hpp"
#include "draw/stage.hpp"

namespace salvo {

// In pixels. Up to this size, a Record holds a shape's edges to an eighth of a pixel.
inline constexpr float largest_recorded_shape = 2048;

Rect visible_part(const Stage& stage, Rect area);

// A filled upright rectangle, which is a sprite like any other. `depth` is the y that it sorts by.
inline void add_rectangle(Stage& stage, Rect area, Color color, float depth, bool additive = false) {
  if (std::max(area.width, area.height) * stage.scale() > 2 * largest_recorded_shape) [[unlikely]] {
    area = visible_part(stage, area);
  }
  if (!has_area(area.size()) || !stage.sees(area.center(), area.size() * 0.5F)) return;
  Record record = make_record(area.center(), Catalog::white_cell, area.size(), color);
  if (additive) record.scale_y |= Record::additive;
  stage.layer().add(record, stage.turned() ? Batch::tinted | Batch::turned : Batch::tinted, depth);
}

inline void add_bar(Stage& stage, Rect area, float fraction, Color fill, Color back, float depth) {
  const float filled = area.width * (fraction > 0 ? (fraction < 1 ? fraction : 1) : 0);
  if (filled < area.width || fill.a < 255) add_rectangle(stage, area, back, depth);
  add_rectangle(stage, {area.x, area.y, filled, area.height}, fill, depth);
}

}  // namespace salvo
