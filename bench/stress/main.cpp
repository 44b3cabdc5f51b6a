#include <fmt/format.h>

#include <algorithm>
#include <salvo/core/error.hpp>
#include <salvo/detail/parallel.hpp>

#include "benchmark.hpp"
#include "compare/compare.hpp"
#include "core/files.hpp"
#include "host/command_line.hpp"
#include "host/flags.hpp"
#include "host/launch.hpp"
#include "measure/serial_share.hpp"
#include "names.hpp"
#include "renderers/catalog.hpp"

namespace salvo::bench {
namespace {

struct Arguments {
  Request request;
  std::vector<std::string> jobs, renderers;
  bool list = false, watch = false, headless = false, ramp = false, no_validate = false, serial_share = false;
  std::optional<double> fps;
  std::optional<int> threads;
  std::string simd = "best";
};

template <class Number, int low, int high>
std::optional<Number> between(std::string_view text) {
  const std::optional<Number> number = parse_number<Number>(text);
  return number && *number >= low && *number <= high ? number : std::nullopt;
}

void declare_work(Flags& flags, Arguments& arguments) {
  Request& request = arguments.request;
  flags.option("-b,--benchmark", "SCENE[:KEY=VALUE]", "A run. Repeats. With none, the standard suite",
               [&](const std::string& text) { return !arguments.jobs.emplace_back(text).empty(); });
  flags.flag("--list", arguments.list, "Print the scenes, their keys and the renderers");
  flags.option("--renderer", "A,B", "Which renderers take turns at each scene (salvo); also 'all' or 'peers'",
               [&](const std::string& text) { return !arguments.renderers.emplace_back(text).empty(); });
  flags.value("--frames", "1..100000", request.method.frames, between<int, 1, 100'000>,
              "Counted frames (as many as take two seconds, from 10 to 1000)");
  flags.option("--size", "WxH", "Picture size (1280x720)", [&](const std::string& text) {
    return (request.display.size = parse_size(text).value_or(ivec2(0))) != ivec2(0);
  });
  flags.flag("--headless", arguments.headless, "No window; automatic without a display");
  flags.value("--threads", "0..256", arguments.threads, between<int, 0, max_threads>, "Salvo's threads (one a core)");
  flags.text("--simd", "best|baseline|NAME", arguments.simd, "Salvo's instruction set");
  flags.flag("--ramp", arguments.ramp, "Find the largest count that holds --fps");
  flags.value("--fps", "1..10000", arguments.fps, between<double, 1, 10'000>, "The ramp's frame rate (60)");
  flags.value("--device", "N", request.display.device, between<int, 0, 1000>, "The GPU, from 0; implies --headless");
  flags.text("--require-renderer", "TEXT", request.required_driver, "Fail unless the driver's name contains TEXT");
  flags.flag("--no-validate", arguments.no_validate, "Skip the picture check; for a no-op driver");
  flags.flag("--serial-share", arguments.serial_share, "Draw nothing; report how much of a tick threads cannot share");
  flags.flag("--watch", arguments.watch, "Play one scene in a window with the overlay, and measure nothing");
}

void declare_results(Flags& flags, Request& request) {
  flags.text("--label", "TEXT", request.label, "Names these results in the reports");
  flags.text("--json", "FILE", request.json, "Write the results; - is standard output");
  flags.text("--csv", "FILE", request.csv, "Write a row for each frame");
  flags.text("--html", "FILE", request.html, "Write a report with charts and pictures");
  flags.text("--screenshot", "FILE", request.screenshot, "Write the last scene's last frame as PNG");
}

void add_renderer(std::string_view name, Request& request) {
  if (name != "all" && name != "peers") {
    if (std::ranges::count(request.renderers, name) == 0) request.renderers.push_back(renderer_type(name).name);
    return;
  }
  for (const RendererType& type : renderer_types()) {
    if (name == "peers" && !type.peer) continue;
    if (const std::string obstacle = type.obstacle(); obstacle.empty()) {
      add_renderer(type.name, request);
    } else {
      request.skipped.push_back(fmt::format("Skipped {}: {}.", type.name, obstacle));
    }
  }
}

void check_drawable(const Job& job, const Request& request) {
  const auto draws = [&](const std::string& name) { return renderer_type(name).can_draw(scene_type(job.scene)); };
  if (std::ranges::none_of(request.renderers, draws)) {
    fail("{} cannot draw the scene {}; see --list", request.renderers.front(), job.scene);
  }
}

void note_undrawable(Request& request) {
  for (const SceneType& scene : scene_types()) {
    if (std::ranges::count(request.jobs, scene.name, &Job::scene) == 0) continue;
    std::string names;
    for (const std::string& name : request.renderers) {
      if (!renderer_type(name).can_draw(scene)) names += (names.empty() ? "" : ", ") + name;
    }
    if (!names.empty())
      request.skipped.push_back(fmt::format("Skipped {} on {}, which cannot draw it.", scene.name, names));
  }
}

// Checks all that can be checked without OpenGL. An Error here is wrong usage.
void complete(Arguments& arguments) {
  Request& request = arguments.request;
  for (const std::string& text : arguments.jobs) request.jobs.push_back(parse_job(text));
  for (std::string_view names : arguments.renderers) {
    while (!names.empty()) add_renderer(take_until(names, ','), request);
  }
  if (arguments.renderers.empty()) add_renderer("salvo", request);
  if (request.renderers.empty()) fail("no peer can run here; see --list");
  for (const Job& job : request.jobs) check_drawable(job, request);
  if (arguments.fps && !arguments.ramp) fail("--fps needs --ramp");
  if (arguments.watch && request.jobs.size() != 1) fail("--watch needs one -b SCENE");
  if (arguments.serial_share && (request.jobs.empty() || arguments.watch || arguments.threads == 1))
    fail("--serial-share needs a -b SCENE and more than one thread, and takes no --watch");
  if ((arguments.watch || arguments.serial_share) &&
      (arguments.ramp || !arguments.renderers.empty() || request.display.device ||
       !(request.json.empty() && request.csv.empty() && request.html.empty()))) {
    fail("{}, so it takes no --ramp, --renderer, --device, --json, --csv or --html",
         arguments.watch ? "--watch measures nothing" : "--serial-share draws nothing");
  }
  if (request.jobs.empty()) request.jobs = standard_suite(arguments.ramp);
  note_undrawable(request);
  if (std::ranges::count(std::array{request.json, request.csv, request.html, request.screenshot}, "-") > 1) {
    fail("only one result can go to standard output");
  }
  request.method.validate = !arguments.no_validate;
  if (arguments.ramp) request.method.ramp_fps = arguments.fps.value_or(60);
  set_threads(arguments.threads.value_or(0));
  set_simd(arguments.simd);
}

std::string listing() {
  std::string text = "Scenes, with their keys' defaults:\n";
  for (const SceneType& scene : scene_types()) {
    text += fmt::format("  {:<9}{}{}\n", scene.name, scene.help, scene.only_sprites ? "" : " (only Salvo draws it)");
    const auto list = [&](const SceneKey& key) {
      text += fmt::format("    {:<16}{}; {} to {}\n", fmt::format("{}={}", key.name, key.value), key.help, key.min,
                          key.max);
    };
    list(scene.count);
    std::ranges::for_each(scene.keys, list);
  }
  text += "\nRenderers:\n";
  for (const RendererType& type : renderer_types()) {
    const std::string obstacle = type.obstacle();
    text +=
        fmt::format("  {:<18}{}{}\n", type.name, type.help, obstacle.empty() ? "" : " (unavailable: " + obstacle + ")");
  }
  return text;
}

void watch(const Arguments& arguments) {
  const Request& request = arguments.request;
  const Job& job = request.jobs.front();
  PreparedScene prepared = prepare_scene(job, request.display.size);
  prepared.game.rules.presets.push_back({"bench", prepared.settings});
  prepared.game.add_art = [&](Art& art) { add_looks(art, prepared.looks); };
  play(prepared.game, {.preset = "bench",
                       .seed = 1,
                       .autoplay = prepared.game.rules.has_autoplay,
                       .demo = true,
                       .show = {.ticks = request.method.frames,
                                .headless = arguments.headless,
                                .overlay = true,
                                .mute = true,
                                .size = request.display.size,
                                .screenshot = request.screenshot}});
}

bool carry_out(Arguments& arguments) {
  if (arguments.list) {
    write_file("-", listing());
    return true;
  }
  if (arguments.watch) {
    watch(arguments);
    return true;
  }
  Request& request = arguments.request;
  if (arguments.serial_share) {
    for (const Job& job : request.jobs)
      write_file("-", to_text(measure_serial_share(job, request.display.size, request.method.frames.value_or(60))));
    return true;
  }
  for (const std::string& name : request.renderers) {
    const std::string obstacle = renderer_type(name).obstacle();
    if (!obstacle.empty()) fail("cannot run {}: {}", name, obstacle);
  }
  request.display.headless = arguments.headless || request.display.device || !has_display();
  return run_benchmark(request);
}

int benchmark_command(int argc, const char* const* argv) {
  Flags flags("salvo-bench", "Measures how fast sprites are simulated and drawn, and checks the pictures.",
              "salvo-bench compare OLD.json NEW.json [--threshold PERCENT] looks for regressions.");
  Arguments arguments;
  declare_work(flags, arguments);
  declare_results(flags, arguments.request);
  if (const std::optional<int> status = flags.parse(argc, argv)) return *status;
  try {
    complete(arguments);
  } catch (const Error& error) {
    fmt::print(stderr, "salvo-bench: {}\n", error.what());
    return wrong_usage;
  }
  return carry_out(arguments) ? 0 : 1;
}

int compare_command(int argc, const char* const* argv) {
  Flags flags("salvo-bench compare", "Exits with 1 on a regression, and on a missing or invalid run.");
  std::string old_file, new_file;
  std::optional<double> threshold;
  flags.argument("OLD", old_file, "JSON from salvo-bench or from Google Benchmark");
  flags.argument("NEW", new_file, "JSON from the same program");
  flags.value("--threshold", "PERCENT", threshold, between<double, 0, 1'000'000>, "The slowdown allowed (10)");
  if (const std::optional<int> status = flags.parse(argc, argv)) return *status;
  const Measurements before = read_measurements(old_file);
  const Comparison comparison = compare(before, read_measurements(new_file), threshold.value_or(10));
  write_file("-", comparison.text);
  return comparison.passed ? 0 : 1;
}

}  // namespace
}  // namespace salvo::bench

int main(int argc, char** argv) {
  return salvo::exit_status("salvo-bench", [&] {
    const bool comparing = argc > 1 && std::string_view(argv[1]) == "compare";
    return comparing ? salvo::bench::compare_command(argc - 1, argv + 1) : salvo::bench::benchmark_command(argc, argv);
  });
}
