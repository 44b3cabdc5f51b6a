#include "viewer/viewer.hpp"

#include <salvo/core/error.hpp>
#include <salvo/host/run.hpp>

#include "core/asset_folder.hpp"
#include "core/files.hpp"
#include "viewer/report.hpp"
#include "viewer/scene.hpp"

namespace salvo::viewer {
namespace {

std::filesystem::path own_character() {
  const std::filesystem::path folder = find_assets("share/salvo/viewer");
  if (folder.empty()) fail("the viewer's own art is missing: share/salvo/viewer was not found");
  return folder / "robot.json";
}

}  // namespace

void run(const Options& options) {
  const std::filesystem::path path = options.path.empty() ? own_character() : options.path;
  if (options.info || !options.export_folder.empty()) {
    FileWatch inputs;
    const Artwork artwork = load_artwork(path, cut_by(options.grid, &inputs));
    std::vector<std::filesystem::path> outputs;
    if (!options.export_folder.empty()) outputs = prepare_export(artwork, options.export_folder);
    outputs.push_back(options.screenshot);
    check_outputs(outputs, inputs.files());
    if (!options.export_folder.empty()) export_frames(artwork, outputs);
    if (options.info) write_file("-", info_json(artwork));
    if (options.screenshot.empty()) return;
  }

  Workbench bench(path, options.grid);
  check_outputs({options.screenshot}, bench.files());
  if (options.path.empty()) bench.drive();
  const bool headless = !options.screenshot.empty();
  if (!headless && !has_display()) fail("there is no display; use --info, --export or --screenshot");
  auto host = std::make_shared<Host>(
      HostOptions{.window = {.title = "Salvo viewer", .size = options.size}, .headless = headless, .tools = &devtools});
  auto scene = std::make_unique<ViewerScene>(*host, bench);
  if (headless) return save_png(options.screenshot, host->screenshot(*scene));
  host->push(std::move(scene));
  run_to_end(std::move(host));
}

}  // namespace salvo::viewer
