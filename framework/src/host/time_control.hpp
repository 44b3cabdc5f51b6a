#pragma once

#include <cstdint>
#include <optional>

#include "platform/events.hpp"
#include "runtime/replay/timeline.hpp"

namespace salvo {

// Pausing, stepping, seeking and the speed of play. Keys and the overlay set it, and GameScene carries it out.
struct TimeControl {
  bool paused = false;
  float speed = 1;
  int steps = 0;                        // single ticks that are waiting
  std::optional<std::uint64_t> target;  // of a seek that is under way

  void step();
  void step_back(const Timeline& timeline);
  void seek_by(const Timeline& timeline, std::int64_t ticks);
  void handle_replay_key(const Event& event, const Timeline& timeline);  // Space, comma, period, left and right
};

}  // namespace salvo
