#pragma once

#include "renderers/painter.hpp"
#include "scenes/battle.hpp"

namespace salvo::bench {

// The whole of `battle` on other libraries. Its `pack` draws its own entities, whatever it is shown.
class BattleBaseline : public Painter {
 public:
  virtual void tick() = 0;
  virtual std::vector<Sprite> sprites() const = 0;  // in drawing order
};

// What its module exports. The caller owns the result.
extern "C" [[gnu::visibility("default")]] BattleBaseline* salvo_open_battle(const PainterSetup& setup,
                                                                            const BattlePlan& plan);

}  // namespace salvo::bench
