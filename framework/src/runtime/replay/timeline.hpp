#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <salvo/runtime/session.hpp>
#include <span>
#include <string>
#include <vector>

#include "runtime/replay/recording.hpp"
#include "runtime/saves/saved_run.hpp"

namespace salvo {

class ReplayWriter;

// A session with its past. It records what is played, replays it, and goes back to any tick.
class Timeline {
 public:
  static constexpr std::uint64_t snapshot_every = 60;  // ticks, until they thin out
  static constexpr std::size_t default_budget = std::size_t{256} << 20;

  Timeline(const Rules& rules, const SessionOptions& options);  // a new game
  Timeline(const Rules& rules, Recording recording);            // a replay, at its start
  ~Timeline();

  Session& session() { return session_; }  // for what the player does; tick and tune it through the timeline
  const Session& session() const { return session_; }
  const Recording& recording() const { return recording_; }
  std::uint64_t tick() const { return session_.tick(); }
  std::uint64_t first_tick() const { return recording_.header.first_tick; }
  std::uint64_t end() const { return recording_.ticks; }

  // Once a saved run has been put into the session: forgets the past, and begins the recording and its files anew.
  void begin_here(const RunLabel& label);

  // These three add to the recording. After going back, they first forget what was recorded beyond this tick.
  void play();                      // one tick, on the player's input and with the chosen settings
  void tune(AnySettings settings);  // their files stay in the versions last read
  void reload(const std::shared_ptr<const DataVersion>& version);  // tunes a file to a new version
  // The settings as last tuned. Going back shows the past with the settings that it had, and leaves these alone.
  const AnySettings& chosen_settings() const { return chosen_.empty() ? session_.next_settings() : chosen_; }
  std::uint64_t tunings() const { return tunings_; }  // how often `tune` has been called

  // Whether this tick has thrown, which leaves the game half changed until a `seek`. The recording keeps the tick, so
  // that its replay reaches the failure.
  bool failed() const { return in_tick_; }

  bool follow();  // one recorded tick; false at the end
  // Goes to the nearest saved state at or before `target`, unless this one is nearer. `follow` covers the rest.
  void approach(std::uint64_t target);
  void seek(std::uint64_t target);  // both; it stops at the end

  void keep_snapshots(std::size_t budget_bytes = default_budget);  // from now on; older ones thin out first
  std::span<const Snapshot> snapshots() const { return snapshots_; }
  std::size_t snapshot_bytes() const;

  // Writes all so far, and all to come, to any number of files. With `on_failure`, a file that cannot be written is
  // reported to it once and then left alone; otherwise it is an Error.
  void record_to(const std::filesystem::path& file, void (*on_failure)(const std::string& cause) = nullptr);
  void finish();  // ends those files

  // Why a replay may play differently here: other rules, or settings and actions that this game does not have.
  std::span<const std::string> notes() const { return notes_; }
  // About the first check that `follow` has found to differ, with its tick.
  const std::optional<std::string>& difference() const { return difference_; }

 private:
  void begin_recording(Recording::Header header);
  void go_live();
  void choose(AnySettings settings);
  void apply(const AnySettings& settings);
  void forget_old_files();
  void log_input(std::uint64_t at);
  Recording::Check check_of_now() const;
  void add_check();
  void compare_check();
  void follow_tuning(const Recording::Tuning& tuning);
  void follow_change(Input::Change change);
  Carried follow_replacement(const Recording::Replacement& replacement);
  void note(const std::string& text);
  void after_tick();
  void write();
  const Snapshot& snapshot_before(std::uint64_t target) const;
  void drop_snapshot();

  std::vector<std::string> notes_;
  Recording recording_;
  Session session_;
  std::vector<int> actions_;  // the session's number for each of the recording's, or -1
  bool live_;                 // the session has seen every entry
  bool in_tick_ = false;      // still set after a tick has thrown
  AnySettings chosen_;        // empty in a replay that has not been tuned
  bool chosen_in_force_ = true;
  std::uint64_t tunings_ = 0;
  std::vector<Input::Change> changes_;
  std::optional<std::string> difference_;
  std::vector<Snapshot> snapshots_;  // by tick; the first is of the first tick
  Snapshot spare_;
  std::size_t budget_ = 0;
  std::vector<ReplayWriter> writers_;
};

}  // namespace salvo
