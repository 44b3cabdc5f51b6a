// The scenes that are real games, played by their own autoplayers.
#include <fmt/format.h>

#include "horde/picture.hpp"
#include "scenes/stage.hpp"
#include "shooter/picture.hpp"

namespace salvo::bench {
namespace {

Stage showcase(Playable game, const Job& job) {
  AnySettings settings = game.rules.settings(job.scene);
  settings.set(fmt::format("showcase.population={}", job.count));
  return {.game = std::move(game), .settings = settings, .settling_ticks = 10 * ticks_per_second};
}

}  // namespace

Stage storm_stage(const Job& job, ivec2 /*size*/) { return showcase(shooter::playable(), job); }

Stage swarm_stage(const Job& job, ivec2 /*size*/) { return showcase(horde::playable(), job); }

}  // namespace salvo::bench
