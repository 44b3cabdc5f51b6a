// What the workbench draws on its canvas: the field, the timeline and an error.
#pragma once

#include <salvo/draw/canvas.hpp>

#include "workbench/rehearsal.hpp"

namespace salvo::workbench {

// Where things are in the window, in view units.
struct Layout {
  static constexpr float sidebar_width = 290, timeline_height = 92;

  Layout(vec2 view, ivec2 field, float zoom);

  int tick_at(float x, int length) const;
  Camera camera;  // which fits the field into the stage
  Rect stage, timeline;
  Rect chart;  // within the timeline
};

void draw_field(const Rehearsal& rehearsal, const Layout& layout, bool hit_shapes, Canvas& canvas);
void draw_timeline(const Rehearsal& rehearsal, const Layout& layout, Canvas& canvas);
void draw_fault(const Fault& fault, const Layout& layout, Canvas& canvas);

}  // namespace salvo::workbench
