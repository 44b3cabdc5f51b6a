// The row of small pictures: one for each step of the clip.
#pragma once

#include <optional>
#include <salvo/draw/canvas.hpp>

#include "viewer/workbench.hpp"

namespace salvo::viewer {

std::optional<int> step_at(const Workbench& bench, Rect strip, vec2 point);
void draw_strip(const Workbench& bench, Rect strip, Canvas& canvas);

}  // namespace salvo::viewer
