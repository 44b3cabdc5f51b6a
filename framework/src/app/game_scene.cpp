#include "app/game_scene.hpp"

#include <algorithm>
#include <chrono>

namespace salvo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double reload_seconds = 0.3;
constexpr auto longest_catch_up = std::chrono::milliseconds(40);  // in one frame, of seeking or fast forward
constexpr float shake_kept = 0.86F;                               // each tick

// What a window shows in place of a clip that it cannot find.
Image checkered_stand_in() {
  constexpr int side = 16;
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) image.at(x, y) = (x < side / 2) == (y < side / 2) ? Color::rgb(0xff00ff) : black;
  }
  return image;
}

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
               {.replay = run.replay(),
                .time_bar = run.replay() && host.window(),
                .game_panels = game.panels,
                .check_output = [this](const std::filesystem::path& file) { run_.check_files(folder_, file); }}),
      config_(game.rules, run.options(), timeline_.chosen_settings()),
      names_(art_, folder_, [this](const std::string& fault) { report_asset(fault); }) {
  if (host.window()) {
    constexpr std::string_view stand_in = "(missing clip)";
    art_.add(stand_in, checkered_stand_in());
    find_clip_ = [this, id = art_.clip(stand_in)](std::string_view name) { return names_.clip(name).value_or(id); };
    names_.check(timeline_.chosen_settings(), "the settings");
  }
  if (run.replay() && host.window()) timeline_.keep_snapshots();
  overlay_.set_open(run.options().show.overlay);
}

GameScene::~GameScene() { host_.renderer().show_overdraw(false); }

void GameScene::profile() {
  overlay_.profiler.history.add(run_.take_profile(overlay_.open()), host_.renderer().gpu_ms());
}

void GameScene::update(const Frame& frame) {
  profile();
  listen(frame.events);
  shell_.freeze(overlay_.time.paused);
  since_reload_ += frame.seconds;
  if (host_.window() && since_reload_ >= reload_seconds) reload();
  if (host_.window() && !overlay_.time.target) follow_config(frame.seconds);
  if (settings_revision_ != timeline_.tunings()) follow_settings();
  seconds_stopped_ = failure_ ? seconds_stopped_ + frame.seconds : 0;
  host_.renderer().show_overdraw(overlay_.open() && overlay_.inspector.overdraw());
  try {
    if (overlay_.time.target) {
      seek();
    } else {
      run_ticks(frame.ticks);
    }
  } catch (const std::exception& error) {
    if (!stop_for(error)) throw;
  }
}

void GameScene::listen(std::span<const Event> events) {
  const Zone zone("input");
  for (const Event& event : events) {
    overlay_.handle(event);
    if (event.kind == Event::Kind::pointer) timeline_.session().point(event.position);
    if (event.kind == Event::Kind::press && event.key.starts_with("mouse_")) timeline_.session().rest(event.position);
  }
  shell_.update(timeline_.session(), events);
}

void GameScene::reload() {
  const Zone zone("reload");
  since_reload_ = 0;
  if (art_.reload()) {
    asset_faults_.clear();
    names_.look_again();
    names_.check(timeline_.chosen_settings(), "the settings");
    overlay_.report("assets", asset_faults_);
  }
  overlay_.report("art", art_.reload_errors());
  overlay_.report("shaders", host_.renderer().reload_shaders());
}

void GameScene::follow_config(double seconds) {
  try {
    if (!config_.update(seconds, timeline_)) return;
    overlay_.tuning.set_baseline(config_.settings());
    overlay_.report("settings", {});
  } catch (const Error& error) {
    overlay_.report("settings", std::array<std::string, 1>{error.what()});
  }
}

// After a change by a slider or by the config file.
void GameScene::follow_settings() {
  settings_revision_ = timeline_.tunings();
  timeline_.keep_snapshots();  // or a failure would take the whole game to get back to
  names_.check(timeline_.chosen_settings(), "the settings");
  if (failure_ && timeline_.tick() == failed_at_) overlay_.time.paused = false;  // the change may be its cure
}

void GameScene::report_asset(const std::string& fault) {
  constexpr std::size_t most_shown = 20;
  if (std::ranges::any_of(asset_faults_, [&](const std::string& known) { return known.ends_with(fault); })) return;
  if (asset_faults_.size() == most_shown) asset_faults_.erase(asset_faults_.begin());
  asset_faults_.push_back(fault);
  overlay_.report("assets", asset_faults_);
}

// An author at work loses neither the game nor the tuning to an error: time stops just before it, and nothing is
// undone. Returns false when nobody is there to mend it, and it should end the program.
bool GameScene::stop_for(const std::exception& error) {
  const bool author_at_work = failure_ || overlay_.open() || timeline_.tunings() > 0;
  if (!host_.window() || run_.replay() || !author_at_work) return false;
  if (!failure_) overlay_.set_open(true);
  failure_ = error.what();
  failed_at_ = timeline_.tick();
  overlay_.report("failure", std::array{fmt::format("stopped at tick {}: {}", failed_at_, error.what())});
  overlay_.time.paused = true;
  if (timeline_.failed()) {
    overlay_.time.target = failed_at_;
    timeline_.approach(failed_at_);
  }
  return true;
}

// A run of --ticks that an error has stopped still ends when its time is up.
bool GameScene::out_of_time() const {
  const std::optional<std::uint64_t> left = failure_ ? run_.ticks_left() : std::nullopt;
  return left && !overlay_.time.target && seconds_stopped_ * ticks_per_second >= static_cast<double>(*left);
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
  if (failure_) overlay_.report("failure", {});
  failure_.reset();
  if (host_.window()) names_.check(timeline_.session());
  try {
    shell_.present(timeline_.session());
  } catch (const Error& error) {  // a sound that is unknown or damaged
    if (!host_.window()) throw;
    report_asset(error.what());
  }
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
  if (find_clip_) info.find_clip = &find_clip_;
  info.area = overlay_.field({info.area->width, info.area->height});
}

void GameScene::draw(Canvas& canvas) {
  const Session& session = timeline_.session();
  try {
    game_.draw(session, canvas);
  } catch (const std::exception& error) {
    if (run_.done() || !stop_for(error)) throw;
  }
  if (overlay_.open()) overlay_.inspector.draw(session, canvas);
  shell_.draw(session, canvas);
}

}  // namespace salvo
