#include "app/show.hpp"

#include <algorithm>
#include <salvo/core/files.hpp>

#include "app/game_scene.hpp"
#include "app/headless_check.hpp"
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

void run_without_picture(const Playable& game, GameRun& run) {
  HeadlessCheck check(game, run);
  run.start();
  while (!run.done() && !DeferredInterruption::happened()) {
    run.tick();
    check.after_tick();
    run.take_profile(false);
  }
  run.finish();
}

void run_headless(Host& host, GameScene& scene, const Playable& game, GameRun& run) {
  HeadlessCheck check(game, run);
  run.start();
  bool drawing = false;
  while (!run.done() && !host.closing()) {
    if (!drawing && run.options().show.overlay && run.ticks_left().value_or(UINT64_MAX) <= frames_for_overlay) {
      drawing = true;
      host.show(scene);  // the first frame compiles shaders, and is not timed
      run.take_profile(true);
    }
    const Zone zone("frame");
    scene.update({.seconds = tick_seconds, .ticks = 1});
    if (drawing) {
      host.show(scene);
    } else {
      check.after_tick();
    }
  }
  scene.profile();
}

void run_with_picture(const Playable& game, GameRun& run, Host* host) {
  const ShowOptions& options = run.options().show;
  std::optional<Host> own;
  if (!host) host = &own.emplace(host_options(game, run));
  GameScene scene(*host, game, run, !own);
  if (options.headless) {
    run_headless(*host, scene, game, run);
  } else {
    run.start();
    host->run(scene);
  }
  if (scene.failure()) {
    run.finish();
    throw Error(*scene.failure());
  }
  const std::optional<Image> picture =
      options.screenshot.empty() ? std::nullopt : std::optional(host->screenshot(scene));
  run.finish();
  if (picture) save_png(options.screenshot, *picture);
}

}  // namespace

void show(const Playable& game, GameRun& run, Host* host) {
  run.check_files(game.assets());
  const DeferredInterruption interruption;
  try {
    if (run.options().show.headless && run.options().show.screenshot.empty()) {
      run_without_picture(game, run);
    } else {
      run_with_picture(game, run, host);
    }
  } catch (...) {
    run.timeline().finish();  // so that the replay reaches the failure
    throw;
  }
}

}  // namespace salvo
