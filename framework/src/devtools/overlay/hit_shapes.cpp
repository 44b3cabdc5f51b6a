#include "devtools/overlay/hit_shapes.hpp"

#include <algorithm>

namespace salvo {

bool draw_shape(Canvas& canvas, const Camera& camera, const Body& body, const Form& form, Color color) {
  const vec2 pivot = camera.to_view({body.x, body.y}, canvas.view().size());
  if (!canvas.view().grown(2 * (corner_reach(body, form) + body.radius) * camera.zoom).contains(pivot)) return false;
  const float pixel = canvas.pixel(), radius = body.radius * camera.zoom;
  const vec2 half = half_size(body, form) * camera.zoom;
  if (half == vec2(0)) {
    canvas.circle(pivot, std::max(radius, 1.5F * pixel), color, {.outline = pixel});
    return true;
  }
  const float angle = angle_of(form.axis) - camera.rotation;
  if (form.arc < 360) {
    canvas.arc(pivot, 2 * half.x, angle - form.arc / 2, form.arc, color, {.outline = pixel});
    for (const float side : {-0.5F, 0.5F})
      canvas.line(pivot, pivot + direction(angle + side * form.arc) * (2 * half.x), color, pixel);
  } else {
    const vec2 center = pivot + direction(angle) * (center_offset(form) * camera.zoom);
    const vec2 size(std::max(2 * (half.x + radius), pixel), std::max(2 * (half.y + radius), pixel));
    canvas.rect(Rect::around(center, size), color, {.outline = pixel, .radius = radius, .rotation = angle});
  }
  return true;
}

void draw_shapes_of(Canvas& canvas, const DrawnPool& drawn, std::optional<float> radius) {
  constexpr std::size_t most_shapes = 20'000;  // in sight
  const DrawnShapes shapes(*drawn.pool, radius, canvas.alpha());
  const Mask harmful = armed(*drawn.pool);
  std::size_t shown = 0;
  for_each_live(*drawn.pool, [&](Slot slot) {
    if (shown >= most_shapes) return;
    const auto [body, form] = shapes[slot];
    const float opacity = (harmful.words[slot / word_slots] & slot_bit(slot)) != 0 ? 1 : 0.3F;
    if (draw_shape(canvas, drawn.camera, body, form, Color::rgb(0x5dff8a).faded(opacity))) ++shown;
  });
}

}  // namespace salvo
