#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/zone_log.hpp"

namespace salvo {

// The profiler's memory: the zones of the last few seconds, by frame.
class FrameHistory {
 public:
  static constexpr std::size_t most_frames = 240;
  static constexpr std::size_t most_zones = 4096;  // of one frame

  struct Profile {
    std::vector<ZoneRecord> zones;  // by start, with "frame" itself first
    double ms = 0;                  // since the frame before ended
    double cpu_ms = 0;              // its own work, without the wait to present it
    std::optional<double> gpu_ms;
  };
  struct Summary {
    double median = 0, p99 = 0, worst = 0, cpu = 0;
  };
  struct Stage {
    std::string_view name;
    int depth = 0;
    double ms = 0;  // the mean for a frame
  };

  // Takes the zones of one frame. One that was not drawn, and so has no "frame" or "present", is left out.
  void add(std::span<const ZoneRecord> zones, std::optional<double> gpu_ms);

  std::size_t size() const { return frames_.size(); }
  const Profile& operator[](std::size_t index) const { return frames_[(oldest_ + index) % frames_.size()]; }
  Summary summary() const;
  std::vector<Stage> stages(std::size_t first, std::size_t count) const;  // of the frame's own thread, as a tree

  bool frozen = false;
  std::optional<double> freeze_above_ms;

 private:
  std::vector<Profile> frames_;
  std::size_t oldest_ = 0;
  std::optional<std::int64_t> last_end_ns_;
};

}  // namespace salvo
