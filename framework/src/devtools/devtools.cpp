// What salvo::salvo adds to salvo::game.
#include <salvo/host/run.hpp>

#include "devtools/overlay/gui.hpp"
#include "devtools/tool_scene.hpp"
#include "host/flags.hpp"

namespace salvo {
namespace {

void add_tuning_flags(Flags& flags, PlayOptions& options) {
  flags.text("--config", "FILE", options.config, "Then apply this TOML file, and again whenever it changes");
  flags.option("--set", "KEY=VALUE", "Then change one setting; repeats", [&options](const std::string& given) {
    return options.assignments.emplace_back(given).find('=') != std::string::npos;
  });
  flags.flag("--print-config", options.print_config, "Print every setting as TOML, and stop");
  flags.flag("--check-state", options.check_state, "Fail if a member is missing from the game's `fields`");
}

void add_profiling_flags(Flags& flags, ShowOptions& options) {
  flags.text("--trace", "FILE", options.trace, "Write profile zones as Chrome trace JSON");
  flags.flag("--overlay", options.overlay, "Start with the overlay open; F1 toggles it");
}

std::unique_ptr<GameScene> make_tool_scene(Host& host, std::unique_ptr<Playthrough> playthrough) {
  return std::make_unique<ToolScene>(host, std::move(playthrough));
}

std::unique_ptr<PanelLayer> make_gui(Window* window, float scale) { return std::make_unique<Gui>(window, scale); }

}  // namespace

const Tools devtools{add_tuning_flags, add_profiling_flags, make_tool_scene, make_gui, after_rebuild};

}  // namespace salvo
