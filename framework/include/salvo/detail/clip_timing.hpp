#pragma once

#include <cstdint>

namespace salvo {

// Where a clip's frames are in Art::tick_frames(). An age is the number of ticks since the clip started.
struct ClipTiming {
  static constexpr std::uint32_t endless = 0xFFFF'FFFF;

  std::uint32_t first = 0;
  std::uint32_t period = 1;          // 1 for a still
  std::uint32_t last_age = endless;  // the clip's last tick; it has finished after that, and holds its frame

  constexpr std::uint32_t index(std::uint32_t age) const { return first + (age < last_age ? age : last_age) % period; }
};

}  // namespace salvo
