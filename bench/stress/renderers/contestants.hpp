// Each kind of renderer, joined to a scene.
#pragma once

#include <memory>

#include "measure/contestant.hpp"
#include "renderers/baseline.hpp"
#include "renderers/display.hpp"
#include "scenes/prepared_scene.hpp"

namespace salvo::bench {

std::unique_ptr<Contestant> salvo_contestant(PreparedScene prepared, Display& display,
                                             gl::Path path);  // the scene's own `draw`
std::unique_ptr<Contestant> immediate_contestant(PreparedScene prepared,
                                                 Display& display);  // one Canvas::sprite call each
std::unique_ptr<Contestant> painter_contestant(PreparedScene prepared, ivec2 size,
                                               FunctionRef<std::unique_ptr<Painter>(const PainterAtlas&)> open);
std::unique_ptr<Contestant> baseline_contestant(PreparedScene prepared, ivec2 size,
                                                FunctionRef<std::unique_ptr<BattleBaseline>(const PainterAtlas&)> open);

}  // namespace salvo::bench
