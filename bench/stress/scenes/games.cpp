// The scenes that are real games, played by their own autoplayers.
#include <fmt/format.h>

#include "horde/picture.hpp"
#include "scenes/prepared_scene.hpp"
#include "shooter/picture.hpp"

namespace salvo::bench {
namespace {

PreparedScene showcase(Playable game, const Job& job) {
  AnySettings settings = game.rules.settings(job.scene);
  settings.set(fmt::format("showcase.population={}", job.count));
  return {.game = std::move(game), .settings = settings, .settling_ticks = 10 * ticks_per_second};
}

}  // namespace

PreparedScene prepare_storm(const Job& job, ivec2 /*size*/) { return showcase(shooter::playable(), job); }

PreparedScene prepare_swarm(const Job& job, ivec2 /*size*/) { return showcase(horde::playable(), job); }

}  // namespace salvo::bench
