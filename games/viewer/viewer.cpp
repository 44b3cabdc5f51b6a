#include "viewer/viewer.hpp"

#include <salvo/core/error.hpp>
#include <salvo/host/run.hpp>

#include "assets/art/budget.hpp"
#include "assets/art/picture_files.hpp"
#include "core/asset_folder.hpp"
#include "core/files.hpp"
#include "viewer/map_picture.hpp"
#include "viewer/map_scene.hpp"
#include "viewer/report.hpp"
#include "viewer/scene.hpp"

namespace salvo::viewer {
namespace {

std::filesystem::path own_character() {
  const std::filesystem::path folder = find_assets("share/salvo/viewer");
  if (folder.empty()) fail("the viewer's own art is missing: share/salvo/viewer was not found");
  return folder / "robot.json";
}

// The files to export to, and then the screenshot.
std::vector<std::filesystem::path> checked_outputs(std::size_t count, const std::vector<std::filesystem::path>& inputs,
                                                   const Options& options) {
  std::vector<std::filesystem::path> outputs;
  if (!options.export_folder.empty()) outputs = prepare_export(count, options.export_folder);
  outputs.push_back(options.screenshot);
  check_outputs(outputs, inputs);
  return outputs;
}

void report_art(const std::filesystem::path& path, const Options& options) {
  FileWatch inputs;
  const Artwork artwork = load_artwork(path, cut_by(options.grid, &inputs));
  const std::vector<std::filesystem::path> outputs = checked_outputs(artwork.frames.size(), inputs.files(), options);
  if (!options.export_folder.empty()) export_frames(artwork, outputs);
  if (options.info) write_file("-", info_json(artwork));
}

void report_map(const std::filesystem::path& path, const Options& options) {
  FileWatch watch;
  const TileWorld world = read_map(path, watch);
  Art art;
  find_pictures_beside(path, art);
  std::vector<PixelRect> areas;
  for (const TileMap& level : world.levels) {
    const PixelRect area = areas.emplace_back(painted_area(level, art.pictures()));
    if (options.export_folder.empty()) continue;
    within(path.string() + ": cannot export it", [&] { Budget().take_pictures({area.width, area.height}); });
  }
  std::vector<std::filesystem::path> inputs = art.pictures().files();
  for (std::filesystem::path& file : watch.files()) inputs.push_back(std::move(file));
  const std::vector<std::filesystem::path> outputs = checked_outputs(areas.size(), inputs, options);
  for (std::size_t level = 0; level < areas.size() && !options.export_folder.empty(); ++level) {
    save_png(outputs[level], paint_level(world.levels[level], areas[level], art.pictures()));
  }
  if (options.info) write_file("-", info_json(world, areas));
}

std::shared_ptr<Host> make_host(const Options& options) {
  const bool headless = !options.screenshot.empty();
  if (!headless && !has_display()) fail("there is no display; use --info, --export or --screenshot");
  return std::make_shared<Host>(
      HostOptions{.window = {.title = "Salvo viewer", .size = options.size}, .headless = headless, .tools = &devtools});
}

void show_map(const std::filesystem::path& path, const Options& options) {
  auto host = make_host(options);
  auto scene = std::make_unique<MapScene>(*host, path);
  if (options.screenshot.empty()) {
    host->push(std::move(scene));
    return run_to_end(std::move(host));
  }
  const Image picture = host->screenshot(*scene);
  check_outputs({options.screenshot}, scene->files());
  save_png(options.screenshot, picture);
}

}  // namespace

void run(const Options& options) {
  const std::filesystem::path path = options.path.empty() ? own_character() : options.path;
  const bool map = is_map(path);
  if (map && options.grid != SheetGrid{}) fail("{}: a cell size does not apply to a map", path.string());
  if (options.info || !options.export_folder.empty()) {
    (map ? report_map : report_art)(path, options);
    if (options.screenshot.empty()) return;
  }
  if (map) return show_map(path, options);

  Workbench bench(path, options.grid);
  check_outputs({options.screenshot}, bench.files());
  if (options.path.empty()) bench.drive();
  auto host = make_host(options);
  auto scene = std::make_unique<ViewerScene>(*host, bench);
  if (!options.screenshot.empty()) return save_png(options.screenshot, host->screenshot(*scene));
  host->push(std::move(scene));
  run_to_end(std::move(host));
}

}  // namespace salvo::viewer
