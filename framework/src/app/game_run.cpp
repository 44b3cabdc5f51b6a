#include "app/game_run.hpp"

#include <algorithm>
#include <random>
#include <salvo/core/files.hpp>
#include <salvo/platform/folders.hpp>
#include <salvo/sim/pool_base.hpp>

#include "app/player_files.hpp"
#include "app/trace.hpp"
#include "app/warning.hpp"
#include "platform/folder_lock.hpp"

namespace salvo {
namespace {

constexpr std::size_t most_traced = 2'000'000;          // zones
constexpr int autoplay_pause = 3 * ticks_per_second;    // between its games
constexpr std::uint64_t look_for_unlisted_every = 300;  // ticks; again, because lists start empty

SessionOptions session_options(const Rules& rules, const PlayOptions& options) {
  return {.seed = options.seed ? *options.seed : std::random_device()(),
          .settings = settings_for(rules, options),
          .title = !options.show.ticks && !options.demo,
          .autoplay = options.autoplay,
          .tuned = options.demo || !options.presses.empty(),
          .preset = rules.settings(options.preset)};
}

}  // namespace

GameRun::GameRun(const Rules& rules, const PlayOptions& options)
    : options_(options),
      replay_(false),
      timeline_(rules, session_options(rules, options)),
      script_(options, timeline_.session().input()),
      keeps_last_replay_(!options.show.headless && !options.demo) {
  if (options.check_state) check_.emplace(timeline_.session());
  take_profile(false);
}

GameRun::GameRun(const Rules& rules, Recording recording, const ReplayOptions& options)
    : options_{.show = options.show},
      replay_(true),
      replay_file_(options.file),
      stops_at_difference_(options.verify),
      timeline_(rules, std::move(recording)),
      script_(options_, timeline_.session().input()) {
  take_profile(false);
}

void GameRun::check_files(const std::filesystem::path& assets, const std::filesystem::path& saved_config) const {
  const ShowOptions& show = options_.show;
  std::vector<std::filesystem::path> outputs{options_.record, show.state, show.screenshot, show.trace, saved_config};
  std::vector<std::filesystem::path> inputs{replay_file_, assets};
  if (!same_file(saved_config, options_.config)) inputs.push_back(options_.config);
  if (has_user_folders()) {
    const std::string& game = timeline_.session().rules().id;
    inputs.insert(inputs.end(), {preferences_file(), bindings_file(game), scores_file(game)});
    const std::filesystem::path last_replay = last_replay_file(game);
    if (!replay_ && !show.headless && !same_file(last_replay, options_.record)) inputs.push_back(last_replay);
  }
  check_outputs(outputs, inputs);
}

void GameRun::start() {
  if (replay_) return report_notes();
  if (!options_.record.empty()) timeline_.record_to(options_.record);
  if (!options_.seed) std::fputs(fmt::format("seed {}\n", timeline_.session().seed()).c_str(), stderr);
}

bool GameRun::tick() {
  if (!replay_) {
    play_tick();
  } else if (!timeline_.follow()) {
    return false;
  }
  report_refusals();
  report_notes();
  return true;
}

void GameRun::play_tick() {
  Session& session = timeline_.session();
  const ShowOptions& show = options_.show;
  script_.feed(session);
  ticks_over_ = session.phase() == Phase::over ? ticks_over_ + 1 : 0;
  if (session.autoplay() && !show.ticks && !show.headless && ticks_over_ == autoplay_pause) session.tap("confirm");

  if (show.headless && !show.overlay && options_.record.empty()) {
    session.step();  // nobody will ask for the past, so memory stays flat
  } else {
    timeline_.play();
  }
  if (check_) {
    check_->after_tick(session);
  } else if (show.headless && session.tick() % look_for_unlisted_every == 1 && session.has_unlisted_members()) {
    check_.emplace(session);  // they may be harmless caches, which only playing shows
  }
  // Only looking at the title screen leaves the last replay alone.
  if (session.phase() != Phase::title && std::exchange(keeps_last_replay_, false)) keep_last_replay();
}

void GameRun::keep_last_replay() {
  or_warn([&] {
    const std::filesystem::path file = last_replay_file(timeline_.session().rules().id);
    const FolderLock lock(file.parent_path());  // or two games that start together might open one file
    if (!same_file(file, options_.record)) timeline_.record_to(file, warn);
  });
}

void GameRun::report_refusals() {
  for (const auto& [name, pool] : timeline_.session().pools()) {
    if (pool->refused() == 0 || std::ranges::find(full_pools_, name) != full_pools_.end()) continue;
    full_pools_.push_back(name);
    warn(fmt::format("tick {}: the pool '{}' is at its limit of {} entities, and refuses spawns", timeline_.tick() - 1,
                     name, pool->options().limit));
  }
}

void GameRun::report_notes() {
  for (; notes_reported_ < timeline_.notes().size(); ++notes_reported_) {
    warn("the replay may play differently: " + timeline_.notes()[notes_reported_]);
  }
}

std::optional<std::uint64_t> GameRun::ticks_left() const {
  const ShowOptions& show = options_.show;
  std::optional<std::uint64_t> last = show.ticks;
  if (replay_ && (last || show.headless || !show.state.empty() || !show.screenshot.empty())) {
    last = std::min(last.value_or(timeline_.end()), timeline_.end());
  } else if (!last && show.headless && (!options_.autoplay || timeline_.session().phase() == Phase::over)) {
    last = script_.ticks();
  }
  return last ? std::optional(*last - std::min(*last, timeline_.tick())) : std::nullopt;
}

bool GameRun::done() const { return ticks_left() == 0U || (stops_at_difference_ && timeline_.difference()); }

std::span<const ZoneRecord> GameRun::take_profile(bool wanted) {
  const bool tracing = !options_.show.trace.empty();
  set_profiling(wanted || tracing);
  zones_.clear();
  take_zones(zones_);
  if (tracing && trace_.size() < most_traced) {
    trace_.insert(trace_.end(), zones_.begin(), zones_.end());
    if (trace_.size() >= most_traced) warn(fmt::format("the trace is full, and ends at tick {}", timeline_.tick()));
  }
  return zones_;
}

void GameRun::finish() {
  timeline_.finish();
  take_profile(false);
  if (!options_.show.state.empty()) write_file(options_.show.state, timeline_.session().json());
  if (!options_.show.trace.empty()) write_file(options_.show.trace, trace_json(trace_));
}

}  // namespace salvo
