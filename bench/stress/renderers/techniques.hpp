// The textbook ways to draw sprites with OpenGL 3.3, into the same target as Salvo's renderer.
#pragma once

#include <memory>

#include "renderers/display.hpp"
#include "renderers/painter.hpp"

namespace salvo::bench {

std::unique_ptr<Painter> draw_per_sprite(Display& display, const PainterAtlas& atlas);
std::unique_ptr<Painter> cpu_quads(Display& display, const PainterAtlas& atlas);
std::unique_ptr<Painter> instanced_quads(Display& display, const PainterAtlas& atlas);

}  // namespace salvo::bench
