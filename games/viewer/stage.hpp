// The large picture of the current frame, over a checkerboard.
#pragma once

#include <salvo/draw/canvas.hpp>

#include "viewer/workbench.hpp"

namespace salvo::viewer {

void add_checkerboards(Art& art);
float fitting_zoom(const Workbench& bench, Rect stage);
float character_reach(const Workbench& bench, Rect stage);
void draw_stage(const Workbench& bench, Rect stage, Canvas& canvas);

}  // namespace salvo::viewer
