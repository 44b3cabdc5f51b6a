#include "host/play_options.hpp"

#include <salvo/core/error.hpp>

#include "core/files.hpp"

namespace salvo {

AnySettings settings_for(const Rules& rules, const PlayOptions& options) {
  return settings_for(rules, options, options.config.empty() ? "" : read_file(options.config, largest_config));
}

AnySettings settings_for(const Rules& rules, const PlayOptions& options, std::string_view config_text) {
  AnySettings settings = options.saved_settings.empty() ? rules.settings(options.preset) : options.saved_settings;
  if (!config_text.empty()) settings.read_toml(config_text, options.config.string());
  settings.set(std::vector<std::string_view>(options.assignments.begin(), options.assignments.end()));
  return settings;
}

AnySettings choices_for(const Rules& rules, const PlayOptions& options) {
  if (options.choices.empty()) return {};
  AnySettings choices = rules.defaults.choices;
  if (choices.empty()) fail("--choose: {} has no choices", rules.id);
  choices.set(std::vector<std::string_view>(options.choices.begin(), options.choices.end()), "--choose");
  return choices;
}

}  // namespace salvo
