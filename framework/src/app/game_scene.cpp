#include "app/game_scene.hpp"

#include <algorithm>
#include <chrono>

namespace salvo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double reload_seconds = 0.3;
constexpr auto longest_catch_up = std::chrono::milliseconds(40);  // in one frame, of seeking or fast forward
constexpr float shake_kept = 0.86F;                               // each tick

}  // namespace

GameScene::GameScene(Host& host, const Playable& game, GameRun& run, bool from_launcher)
    : host_(host),
      game_(game),
      run_(run),
      timeline_(run.timeline()),
      folder_(game.assets()),
      art_(game.art()),
      shell_(game.rules, folder_,
             {.window = host.window(),
              .headless = !host.window(),
              .mute = run.options().show.mute,
              .language = run.options().show.language,
              .preset = game.rules.preset(run.options().preset).name,
              .replaying = run.replay(),
              .from_launcher = from_launcher}),
      overlay_(timeline_,
               {.replay = run.replay(), .time_bar = run.replay() && host.window(), .game_panels = game.panels}) {
  if (!run.options().config.empty()) config_.add(run.options().config);
  if (run.replay() && host.window()) timeline_.keep_snapshots();
  overlay_.set_open(run.options().show.overlay);
}

GameScene::~GameScene() { host_.renderer().show_overdraw(false); }

void GameScene::profile() {
  overlay_.profiler.history.add(run_.take_profile(overlay_.open()), host_.renderer().gpu_ms());
}

void GameScene::update(const Frame& frame) {
  profile();
  if (draw_error_) recover(*std::exchange(draw_error_, std::nullopt));
  listen(frame.events);
  shell_.freeze(overlay_.time.paused);
  since_reload_ += frame.seconds;
  if (host_.window() && since_reload_ >= reload_seconds) reload();
  host_.renderer().show_overdraw(overlay_.open() && overlay_.inspector.overdraw());
  try {
    if (overlay_.time.target) {
      seek();
    } else {
      run_ticks(frame.ticks);
    }
  } catch (const Error& error) {
    recover(error);
  }
}

void GameScene::listen(std::span<const Event> events) {
  const Zone zone("input");
  for (const Event& event : events) {
    overlay_.handle(event);
    if (event.kind == Event::Kind::pointer) timeline_.session().point(event.position);
  }
  shell_.update(timeline_.session(), events);
}

void GameScene::reload() {
  const Zone zone("reload");
  since_reload_ = 0;
  art_.reload();
  overlay_.report("art", art_.reload_errors());
  overlay_.report("shaders", host_.renderer().reload_shaders());
  if (config_.changed()) reload_config();
}

void GameScene::reload_config() {
  config_ = {};
  config_.add(run_.options().config);
  try {
    const AnySettings settings = settings_for(game_.rules, run_.options());
    timeline_.tune(settings);
    overlay_.tuning.set_baseline(settings);
    overlay_.report("settings", {});
  } catch (const Error& error) {
    overlay_.report("settings", std::array<std::string, 1>{error.what()});
  }
}

// Some settings turn out to be wrong only in play, such as the name of a clip.
void GameScene::recover(const Error& error) {
  if (run_.replay() || !timeline_.undo_tuning()) throw Error(error);
  overlay_.report("settings", std::array{fmt::format("{} (back to before the last change of settings)", error.what())});
}

void GameScene::seek() {
  const Zone zone("seek");
  std::optional<std::uint64_t>& target = overlay_.time.target;
  const Clock::time_point deadline = Clock::now() + longest_catch_up;
  shake_ = 0;
  timeline_.approach(*target);
  while (timeline_.tick() < *target && Clock::now() < deadline) {
    overlay_.inspector.before_tick(overlay_.open());
    if (!timeline_.follow()) target = timeline_.tick();
  }
  if (timeline_.tick() == *target) target.reset();
}

void GameScene::run_ticks(int due) {
  TimeControl& time = overlay_.time;
  const Clock::time_point deadline = Clock::now() + longest_catch_up;
  if (time.paused) due = std::exchange(time.steps, 0);
  for (; due > 0 && !run_.done(); --due) {
    if (time.paused || time.speed != 1) timeline_.session().forfeit();
    // A single step goes through what is recorded; only playing on replaces that.
    if (!tick(time.paused && timeline_.tick() < timeline_.end())) break;
    if (time.speed > 1 && Clock::now() > deadline) break;
  }
}

bool GameScene::tick(bool recorded) {
  overlay_.inspector.before_tick(overlay_.open());
  if (!(recorded ? timeline_.follow() : run_.tick())) return false;
  shell_.present(timeline_.session());
  shake_ = std::max(shake_ > 0.1F ? shake_ * shake_kept : 0, timeline_.session().cues().shake());
  return true;
}

void GameScene::describe(FrameInfo& info) const {
  const Session& session = timeline_.session();
  const bool stopped =
      overlay_.time.paused || overlay_.time.target || (run_.replay() && session.tick() == timeline_.end());
  info.now = session.now();
  if (stopped || !session.moving()) info.alpha = 1;
  info.shake = stopped ? 0 : shake_;
  info.messages = &shell_.messages();
  info.area = overlay_.field({info.area->width, info.area->height});
}

void GameScene::draw(Canvas& canvas) {
  const Session& session = timeline_.session();
  try {
    game_.draw(session, canvas);
  } catch (const Error& error) {
    if (!host_.window() || run_.done()) throw;
    draw_error_ = error;  // the next update deals with it, outside the renderer
  }
  if (overlay_.open()) overlay_.inspector.draw(session, canvas);
  shell_.draw(session, canvas);
}

}  // namespace salvo
