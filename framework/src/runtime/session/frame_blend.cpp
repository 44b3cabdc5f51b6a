#include "runtime/session/frame_blend.hpp"

#include <algorithm>

namespace salvo {

void FrameBlend::run(const Session& session, int due, float alpha, FunctionRef<void(int ticks)> run_ticks) {
  if (early_tick_ == session.tick()) {
    if (due == 0) return;
    --due;
  }
  early_tick_.reset();
  run_ticks(due);

  const detail::TimeScale& time = session.time_scale();
  if (!time.game_tick_is_next() || time.drawn(alpha) <= 1) return;
  step_ = time.drawn(1) - time.drawn(0);
  const std::uint64_t next = session.tick() + 1;
  run_ticks(1);
  early_tick_ = next;
}

float FrameBlend::blend(const Session& session, float alpha) const {
  if (early_tick_ != session.tick()) return session.blend(alpha);
  const float ahead = session.blend(0);
  return ahead < 1 ? std::max(ahead - step_ * (1 - alpha), 0.0F) : 1;
}

}  // namespace salvo
