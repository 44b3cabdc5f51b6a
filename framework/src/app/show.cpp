#include "app/show.hpp"

#include <algorithm>
#include <salvo/core/files.hpp>

#include "app/game_scene.hpp"
#include "platform/interruption.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t frames_for_overlay = 20;  // a headless overlay needs some frames to report on
constexpr float longest_side = 2048;              // of a headless picture, unless --size says otherwise

HostOptions host_options(const Playable& game, GameRun& run) {
  const ShowOptions& show = run.options().show;
  WindowOptions window{.title = game.rules.title + (run.replay() ? " (replay)" : ""),
                       .exact_size = show.size.has_value(),
                       .fullscreen = show.fullscreen};
  if (show.headless && !show.overlay) {
    const vec2 view = run.timeline().session().view();
    const vec2 size = view * std::min(1.0F, longest_side / std::max(view.x, view.y));
    window.size = {std::ceil(size.x), std::ceil(size.y)};
  }
  window.size = show.size.value_or(window.size);
  return {.window = window, .headless = show.headless};
}

void run_without_picture(GameRun& run) {
  while (!run.done() && !DeferredInterruption::happened()) {
    run.tick();
    run.take_profile(false);
  }
}

void run_headless(Host& host, GameScene& scene, GameRun& run) {
  bool drawing = false;
  while (!run.done() && !host.closing()) {
    if (!drawing && run.options().show.overlay && run.ticks_left().value_or(UINT64_MAX) <= frames_for_overlay) {
      drawing = true;
      host.show(scene);  // the first frame compiles shaders, and is not timed
      run.take_profile(true);
    }
    const Zone zone("frame");
    scene.update({.seconds = tick_seconds, .ticks = 1});
    if (drawing) host.show(scene);
  }
  scene.profile();
}

}  // namespace

void show(const Playable& game, GameRun& run, Host* host) {
  const ShowOptions& options = run.options().show;
  check_outputs({run.options().record, options.state, options.screenshot, options.trace});
  const DeferredInterruption interruption;
  if (options.headless && options.screenshot.empty()) {
    run.start();
    run_without_picture(run);
    return run.finish();
  }

  std::optional<Host> own;
  if (!host) host = &own.emplace(host_options(game, run));
  GameScene scene(*host, game, run, !own);
  run.start();
  if (options.headless) {
    run_headless(*host, scene, run);
  } else {
    host->run(scene);
  }
  const std::optional<Image> picture =
      options.screenshot.empty() ? std::nullopt : std::optional(host->screenshot(scene));
  run.finish();
  if (picture) save_png(options.screenshot, *picture);
}

}  // namespace salvo
