#pragma once

#include <salvo/sim/patterns.hpp>

namespace salvo {

// A Script holds the number of the bullet's next step above the low bits of the tick at which that is due. 0 is none.
inline constexpr int due_bits = 20;
inline constexpr std::uint32_t due_mask = (1U << due_bits) - 1;

Mask due_bullets(const PoolBase& pool);

// Applies the column Acceleration. A bullet that has braked to a stop goes back the way it came, faster and faster.
void accelerate_bullets(PoolBase& pool);

// Turns angles in `vx` and speeds in `vy` into velocities, none slower than `slowest`, and moves the positions their
// offsets along them. The arrays are aligned, and have vector_slack.
void launch(std::size_t count, float slowest, const float* offsets, float* x, float* y, float* vx, float* vy);

}  // namespace salvo
