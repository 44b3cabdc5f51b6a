// The large picture of the current frame, over a checkerboard.
#pragma once

#include <salvo/draw/canvas.hpp>

#include "viewer/workbench.hpp"

namespace salvo::viewer {

void add_checkerboards(Art& art);
float fitting_zoom(const Workbench& bench, Rect viewport);
float character_reach(const Workbench& bench, Rect viewport);
void draw_viewport(const Workbench& bench, Rect viewport, Canvas& canvas);
void draw_note(std::string_view text, Color color, vec2 at, vec2 align, Rect viewport, Canvas& canvas);

}  // namespace salvo::viewer
