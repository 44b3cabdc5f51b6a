// Each kind of renderer, joined to a scene.
#pragma once

#include <memory>

#include "measure/contestant.hpp"
#include "renderers/baseline.hpp"
#include "renderers/display.hpp"
#include "scenes/stage.hpp"

namespace salvo::bench {

std::unique_ptr<Contestant> salvo_contestant(Stage stage, Display& display);      // the scene's own `draw`
std::unique_ptr<Contestant> immediate_contestant(Stage stage, Display& display);  // one Canvas::sprite call each
std::unique_ptr<Contestant> painter_contestant(Stage stage, ivec2 size,
                                               FunctionRef<std::unique_ptr<Painter>(const Sheet&)> open);
std::unique_ptr<Contestant> baseline_contestant(Stage stage, ivec2 size,
                                                FunctionRef<std::unique_ptr<BattleBaseline>(const Sheet&)> open);

}  // namespace salvo::bench
