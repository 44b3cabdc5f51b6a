// The bits of a sprite's record. The scalar writer, the vector kernel, the reader and the shader all take them from
// here.
//
//   word     31 ............... 18  17 ............... 8   7      6         5 ....... 0
//   look     | the angle's top bits | cell                                            |
//   scale_x  | a float, rounded to its top 24 bits       | flash                      |
//   scale_y  | the same                                  | shape | additive | angle   |
#pragma once

#include <cstddef>
#include <cstdint>
#include <salvo/core/color.hpp>

namespace salvo {

// One sprite. A batch stores the first 3, the first 4 or all 6 words of each; the rest are the batch's own.
struct Record {
  static constexpr int cell_bits = 18, flash_bits = 8;
  static constexpr int angle_bits = 20;  // of a whole turn
  static constexpr int fine_angle_bits = angle_bits - (32 - cell_bits);
  // A shape has no cell and no flash. Those bits, the flash's on top, hold its radius above its outline.
  static constexpr int outline_bits = 14, radius_bits = cell_bits + flash_bits - outline_bits;

  static constexpr std::uint32_t cell_mask = (1U << cell_bits) - 1, flash_mask = (1U << flash_bits) - 1;
  static constexpr std::uint32_t angle_mask = (1U << angle_bits) - 1, fine_angle_mask = (1U << fine_angle_bits) - 1;
  static constexpr std::uint32_t outline_mask = (1U << outline_bits) - 1, radius_mask = (1U << radius_bits) - 1;
  static constexpr std::uint32_t additive = 1U << fine_angle_bits, shape = additive << 1;
  static constexpr std::uint32_t scale_mask = ~flash_mask;
  static constexpr std::uint32_t scale_rounding = 1U << (flash_bits - 1);  // added to a scale's bits before masking
  static_assert((shape & scale_mask) == 0, "the flags fit beneath the scale");

  float x, y;
  std::uint32_t look;
  Color tint;
  std::uint32_t scale_x, scale_y;
};

inline constexpr std::uint32_t record_words = sizeof(Record) / sizeof(std::uint32_t);

}  // namespace salvo
