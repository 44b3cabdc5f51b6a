#pragma once

#include <optional>
#include <salvo/app/play.hpp>
#include <salvo/core/profile.hpp>
#include <salvo/runtime/state_check.hpp>
#include <salvo/runtime/timeline.hpp>

#include "app/replay.hpp"
#include "app/scripted_input.hpp"

namespace salvo {

// One game or replay as the command line asks for it, from its first tick to the files at its end. It draws nothing.
class GameRun {
 public:
  GameRun(const Rules& rules, const PlayOptions& options);
  GameRun(const Rules& rules, Recording recording, const ReplayOptions& options);
  ~GameRun() { set_profiling(false); }
  GameRun(const GameRun&) = delete;
  GameRun& operator=(const GameRun&) = delete;

  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }
  const PlayOptions& options() const { return options_; }
  bool replay() const { return replay_; }

  // Throws an Error if one of its outputs would replace another, or a file that it reads. `saved_config` is one more
  // output, which may be the file of --config.
  void check_files(const std::filesystem::path& assets, const std::filesystem::path& saved_config = {}) const;
  void start();  // once nothing else can go wrong, because it replaces the file of --record
  bool tick();   // false at a replay's end
  std::optional<std::uint64_t> ticks_left() const;  // when the end is known
  bool done() const;

  // The zones that have ended since the last call. They are timed from now on for --trace, or if `wanted`.
  std::span<const ZoneRecord> take_profile(bool wanted);
  void finish();  // writes the replay's end, the state and the trace

 private:
  void play_tick();
  void keep_last_replay();
  void report_refusals();
  void report_notes();

  PlayOptions options_;
  bool replay_;
  std::filesystem::path replay_file_;
  bool stops_at_difference_ = false;
  Timeline timeline_;
  ScriptedInput script_;
  std::optional<StateCheck> check_;
  bool keeps_last_replay_ = false;
  std::size_t notes_reported_ = 0;
  int ticks_over_ = 0;
  std::vector<std::string> full_pools_;  // reported already
  std::vector<ZoneRecord> zones_, trace_;
};

}  // namespace salvo
