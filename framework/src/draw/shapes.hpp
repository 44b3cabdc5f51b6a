#pragma once

#include "draw/pass_builder.hpp"
#include "draw/record.hpp"

namespace salvo {

// In pixels. Up to this size, a Record holds a shape's edges to an eighth of a pixel.
inline constexpr float largest_recorded_shape = 2048;

Rect visible_part(const PassBuilder& builder, Rect area);

// A filled upright rectangle, which is a sprite like any other. `depth` is the y that it sorts by.
inline void add_rectangle(PassBuilder& builder, Rect area, Color color, float depth, bool additive = false) {
  if (std::max(area.width, area.height) * builder.scale() > 2 * largest_recorded_shape) [[unlikely]] {
    area = visible_part(builder, area);
  }
  if (!has_area(area.size()) || !builder.sees(area.center(), area.size() * 0.5F)) return;
  Record record = make_record(area.center(), Catalog::white_cell, area.size(), color);
  if (additive) record.scale_y |= Record::additive;
  builder.layer().add(record, builder.turned() ? Batch::tinted | Batch::turned : Batch::tinted, depth);
}

inline void add_bar(PassBuilder& builder, Rect area, float fraction, Color fill, Color back, float depth) {
  const float filled = area.width * (fraction > 0 ? (fraction < 1 ? fraction : 1) : 0);
  if (filled < area.width || fill.a < 255) add_rectangle(builder, area, back, depth);
  add_rectangle(builder, {area.x, area.y, filled, area.height}, fill, depth);
}

}  // namespace salvo
