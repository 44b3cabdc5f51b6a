#pragma once

#include <salvo/sim/patterns.hpp>

namespace salvo {

// A Script holds the bullet's instruction above the low bits of the tick at which that is due. 0 is no script.
inline constexpr int due_bits = 20;
inline constexpr std::uint32_t due_mask = (1U << due_bits) - 1;

Mask due_bullets(const PoolBase& pool);

// Turns angles in `vx` and speeds in `vy` into velocities, and moves the positions `offset` along them.
void launch(std::size_t count, float offset, float* x, float* y, float* vx, float* vy);

}  // namespace salvo
