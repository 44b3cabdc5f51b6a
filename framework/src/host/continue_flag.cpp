#include "host/continue_flag.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/warning.hpp"

namespace salvo {

std::optional<SavedRun> saved_run_for(const PlayOptions& options) {
  if (options.saved_run.empty()) return std::nullopt;
  return SavedRun(read_file(options.saved_run, SavedRun::most_bytes), options.saved_run.string());
}

PlayOptions continuing(const Rules& rules, PlayOptions options, const SavedRun& run) {
  options.saved_settings = run.next_settings(rules);
  const std::string& saved = run.summary().label.preset;
  if (const std::string& given = rules.preset(options.preset).name; given != "default" && given != saved) {
    warn(fmt::format("--preset changes nothing: the saved run has the preset '{}'", saved));
  }
  options.preset = std::ranges::count(rules.presets, saved, &Preset::name) > 0 ? saved : "default";
  return options;
}

void warn_of_start_flags(const PlayOptions& options, const Session& session) {
  if (options.seed && *options.seed != session.seed()) {
    warn(fmt::format("--seed changes nothing: the saved run has the seed {}", session.seed()));
  }
  const int players = session.players_present();
  if (options.players && *options.players != players) {
    warn(fmt::format("--players changes nothing: the saved run has {}", players));
  }
  if (options.choices.empty()) return;
  AnySettings choices = session.choices();
  choices.set(std::vector<std::string_view>(options.choices.begin(), options.choices.end()), "--choose");
  if (choices != session.choices()) warn("--choose changes nothing: the saved run has its own choices");
}

}  // namespace salvo
