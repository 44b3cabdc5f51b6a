#pragma once

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "runtime/replay/replay_reader.hpp"
#include "runtime/replay/timeline.hpp"
#include "runtime/session/state_check.hpp"
#include "support/helpers.hpp"

namespace salvo::test {

// A game that is recorded to a file, with its state checked after each tick.
class Recorded {
 public:
  Recorded(const Rules& rules, const SessionOptions& options) : timeline(rules, options) {
    timeline.keep_snapshots();
    timeline.record_to(folder_ / "replay.jsonl");
  }

  void play(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      timeline.play();
      check_.after_tick(session);
    }
  }

  std::string text() {
    timeline.finish();
    return read_file(folder_ / "replay.jsonl", 1 << 20);
  }

  void expect_replay_verifies() {
    Timeline replay(session.rules(), parse_replay(text(), "replay"));
    replay.seek(replay.end());
    EXPECT_EQ(replay.difference().value_or("none"), "none");
    EXPECT_THAT(replay.notes(), testing::IsEmpty());
    EXPECT_EQ(replay.session().json(), session.json());
  }

  Timeline timeline;
  Session& session = timeline.session();

 private:
  TemporaryFolder folder_;
  StateCheck check_{session};
};

// The notes of a replay that has been played to its end.
inline std::vector<std::string> notes_of(const Rules& rules, std::string_view text) {
  Timeline replay(rules, parse_replay(text, "replay"));
  replay.seek(replay.end());
  return {replay.notes().begin(), replay.notes().end()};
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace salvo::test
