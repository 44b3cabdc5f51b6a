// What it takes to play a session again: how it began, and all that was done to it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <salvo/runtime/session.hpp>
#include <string>
#include <variant>
#include <vector>

#include "runtime/settings/data_files.hpp"

namespace salvo {

struct Recording {
  static constexpr std::uint64_t check_every = 60;  // ticks

  // Format 2 adds players, progress, choices and a saved run. A game that has none of them writes format 1, for older
  // releases.
  static constexpr int newest_format = 2;

  struct Header {
    int format = 1;
    std::string game;
    int rules_version = 0;
    int simulation_version = 0;
    std::string salvo_version;
    std::uint64_t seed = 0;
    bool title = false;             // it began on the title screen
    std::string settings;           // JSON
    int players = 1;                // present at the start
    std::string progress, choices;  // JSON, or empty for a game that has none
    std::uint64_t first_tick = 0;
    std::string saved_run;        // the bytes of the SavedRun that it goes on from, if it does
    std::vector<DataName> files;  // that the settings name
  };

  struct Tuning {
    std::string changes;          // JSON, with only the settings that changed
    std::vector<DataName> files;  // that were edited, or newly named
    DataVersions versions;        // of those, while the program that read them runs
  };
  struct Replacement {
    std::string progress, choices;  // JSON of the whole value, or empty for no change
  };
  struct Resting {
    vec2 position;  // of a pointer that has not moved there
  };
  // The state after `tick` ticks.
  struct Check {
    std::uint64_t hash = 0;
    std::uint64_t input_hash = 0;  // of the input since the check before
    std::int64_t score = 0;
    Phase phase = Phase::title;
  };
  // At one tick the check comes first, then tunings, then what the tick is told: a replacement, changes and the
  // pointer.
  struct Entry {
    std::uint64_t tick = 0;
    std::variant<vec2, Input::Change, Tuning, Check, Resting, Replacement> what;
  };

  Header header;
  std::vector<std::string> actions;  // which the changes count in
  std::vector<Entry> entries;        // by tick
  std::uint64_t ticks = 0;           // the tick at which it ends
  bool complete = true;              // false when its file was cut off
  int rewinds = 0;

  std::size_t first_after_check(std::uint64_t tick) const;  // the first entry that the state at `tick` has not seen
  std::uint64_t input_hash_before(std::size_t entry) const;
  std::optional<std::uint64_t> first_missing_check() const;  // the tick of a check that the file has lost
  void rewind(std::uint64_t tick);                           // forgets what came after the state at `tick`
};

Recording load_replay(const std::filesystem::path& file);  // a file that is cut off loads up to the cut
std::string replay_info(const Recording& recording);       // what `salvo replay --info` prints

}  // namespace salvo
