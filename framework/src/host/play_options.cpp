#include "host/play_options.hpp"

#include "core/files.hpp"

namespace salvo {

AnySettings settings_for(const Rules& rules, const PlayOptions& options) {
  return settings_for(rules, options, options.config.empty() ? "" : read_file(options.config, largest_config));
}

AnySettings settings_for(const Rules& rules, const PlayOptions& options, std::string_view config_text) {
  AnySettings settings = rules.settings(options.preset);
  if (!config_text.empty()) settings.read_toml(config_text, options.config.string());
  settings.set(std::vector<std::string_view>(options.assignments.begin(), options.assignments.end()));
  return settings;
}

}  // namespace salvo
