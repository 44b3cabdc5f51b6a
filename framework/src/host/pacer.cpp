#include "host/pacer.hpp"

#include <algorithm>
#include <salvo/sim/time.hpp>

namespace salvo {

FrameTime Pacer::advance(Time now, double speed) {
  constexpr double longest = static_cast<double>(most_ticks) / ticks_per_second;
  constexpr double shortest = 1e-6;  // Dear ImGui refuses a frame of no length
  const double seconds = last_ ? std::clamp(std::chrono::duration<double>(now - *last_).count(), 0.0, longest) : 0;
  last_ = now;
  due_ = due_.value_or(now);

  owed_ += seconds * speed * ticks_per_second;
  const int ticks = static_cast<int>(owed_);
  owed_ -= ticks;
  return {.seconds = std::max(seconds, shortest), .ticks = ticks, .alpha = static_cast<float>(owed_)};
}

Pacer::Time Pacer::rest(Time now, Time shortest_frame) {
  due_ = std::clamp(due_.value_or(now) + shortest_frame, now, now + shortest_frame);
  return *due_ - now;
}

}  // namespace salvo
