#include "draw/shapes.hpp"

#include <algorithm>

#include "draw/canvas_state.hpp"

namespace salvo {
namespace {

// A rounded box, whose smooth edge the fragment shader works out.
void add_shape(Stage& stage, vec2 center, vec2 size, Color color, const ShapeStyle& style) {
  if (!has_area(size) || !stage.sees(center, vec2(length(size) / 2))) return;
  const float half = std::min(size.x, size.y) / 2;
  const bool hollow = style.outline > 0 && style.outline < half;
  const std::uint32_t outline = hollow ? std::max(fraction_code(style.outline / half, outline_bits), 1U) : 0;
  const std::uint32_t both = fraction_code(style.radius / half, radius_bits) << outline_bits | outline;
  Record record = make_record(center, both & ((1U << Record::cell_bits) - 1), size, color);
  record.scale_x |= both >> Record::cell_bits;
  record.scale_y |= Record::shape | (style.additive ? Record::additive : 0);
  set_angle(record, angle_code(style.rotation));
  stage.layer().add(record, Batch::shapes, center.y);
}

}  // namespace

void Canvas::rect(Rect area, Color color, const ShapeStyle& style) {
  Stage& stage = state_->drawing();
  if (style.radius > 0 || style.rotation != 0) return add_shape(stage, area.center(), area.size(), color, style);
  const auto add = [&](Rect part) { add_rectangle(stage, part, color, area.center().y, style.additive); };
  const float rim = style.outline;
  if (rim <= 0 || !has_area(area.size() - 2 * rim)) return add(area);
  add({area.x, area.y, area.width, rim});
  add({area.x, area.max().y - rim, area.width, rim});
  add({area.x, area.y + rim, rim, area.height - 2 * rim});
  add({area.max().x - rim, area.y + rim, rim, area.height - 2 * rim});
}

void Canvas::circle(vec2 center, float radius, Color color, const ShapeStyle& style) {
  add_shape(state_->drawing(), center, vec2(2 * radius), color,
            {.outline = style.outline, .radius = radius, .additive = style.additive});
}

void Canvas::line(vec2 from, vec2 to, Color color, float thickness, const ShapeStyle& style) {
  const bool round = style.radius > 0;
  add_shape(state_->drawing(), (from + to) * 0.5F, {length(to - from) + (round ? thickness : 0), thickness}, color,
            {style.outline, round ? thickness : 0, angle_of(to - from), style.additive});
}

void Canvas::bar(Rect area, float fraction, Color fill, Color back) {
  add_bar(state_->drawing(), area, fraction, fill, back, area.center().y);
}

}  // namespace salvo
