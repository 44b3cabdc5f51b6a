#pragma once

#include <cstdint>
#include <optional>
#include <salvo/runtime/timeline.hpp>

namespace salvo {

// What the player wants of time. The panel and the keys set it, and the loop carries it out.
struct TimeControl {
  bool paused = false;
  float speed = 1;
  int steps = 0;                        // single ticks that are waiting
  std::optional<std::uint64_t> target;  // of a seek that is under way

  void step();
  void step_back(const Timeline& timeline);
  void seek_by(const Timeline& timeline, std::int64_t ticks);
};

void show_time_panel(TimeControl& control, const Timeline& timeline, bool replay);

}  // namespace salvo
