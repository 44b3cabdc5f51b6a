#include <salvo/app/play.hpp>

#include "app/show.hpp"

namespace salvo {

AnySettings settings_for(const Rules& rules, const PlayOptions& options) {
  AnySettings settings = rules.settings(options.preset);
  if (!options.config.empty()) settings.read_config(options.config);
  settings.set(std::vector<std::string_view>(options.assignments.begin(), options.assignments.end()));
  return settings;
}

void play(const Playable& game, const PlayOptions& options) {
  GameRun run(game.rules, options);
  show(game, run);
}

void play(Host& host, const Playable& game, const PlayOptions& options) {
  GameRun run(game.rules, options);
  show(game, run, &host);
}

}  // namespace salvo
