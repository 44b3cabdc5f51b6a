#include "workbench/window.hpp"

#include <algorithm>
#include <salvo/host/run.hpp>

#include "core/files.hpp"
#include "workbench/scene.hpp"

namespace salvo::workbench {
namespace {

// A game keeps its patterns somewhere below its asset folder, and most often in one named "patterns".
std::filesystem::path art_folder_of(const std::filesystem::path& file) {
  std::filesystem::path own = std::filesystem::absolute(file).lexically_normal().parent_path();
  for (std::filesystem::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "assets") return folder;
    if (folder.filename() == "patterns") return folder.parent_path();
  }
  return own;
}

}  // namespace

void open_window(const Options& options) {
  Setup setup{.pattern = options.pattern,
              .rank = static_cast<float>(options.rank),
              .rand = options.rand,
              .emitters = options.emitters,
              .seed = options.seed};
  setup.field = options.field.value_or(setup.field);
  const bool headless = !options.screenshot.empty();
  if (headless) {
    if (options.ticks > Setup::most_seconds * ticks_per_second)
      fail("--screenshot shows at most {} s of --ticks", Setup::most_seconds);
    setup.seconds = std::max(setup.seconds, static_cast<int>(options.ticks + ticks_per_second - 1) / ticks_per_second);
  }
  setup.origin = options.origin.value_or(vec2(setup.field) * vec2(0.5F, 0.28F));
  Rehearsal rehearsal(options.path, setup, options.target.value_or(vec2(setup.field) * vec2(0.5F, 0.86F)));
  if (!options.pattern.empty() && rehearsal.setup().pattern != options.pattern) {
    throw Error(unknown_name("pattern", options.pattern, rehearsal.names()));
  }

  const std::filesystem::path assets = options.assets.empty() ? art_folder_of(options.path) : options.assets;
  if (headless) {
    check_outputs({options.screenshot}, {options.path});
    rehearsal.go_to(static_cast<int>(options.ticks));
    rehearsal.catch_up(forever);
  } else if (!has_display()) {
    fail("there is no display; use --bullets or --screenshot");
  }
  const WindowOptions window{.title = options.path.filename().string() + " - Salvo patterns", .size = {1100, 800}};
  auto host = std::make_shared<Host>(HostOptions{.window = window, .headless = headless, .tools = &devtools});
  auto scene = std::make_unique<WorkbenchScene>(*host, std::move(rehearsal), assets);
  if (headless) return save_png(options.screenshot, host->screenshot(*scene));
  host->push(std::move(scene));
  run_to_end(std::move(host));
}

}  // namespace salvo::workbench
