// Writing a Record's words one sprite at a time. pack.cpp does the same over vectors.
#pragma once

#include <bit>

#include "draw/draw_list.hpp"

namespace salvo {

inline constexpr std::uint32_t record_words = sizeof(Record) / sizeof(std::uint32_t);
inline constexpr int angle_bits = 20;
inline constexpr int fine_angle_bits = angle_bits - (32 - Record::cell_bits);
inline constexpr std::uint32_t fine_angle_mask = (1U << fine_angle_bits) - 1;
// Adding this to a float rounds it to a whole number, which is then in the low bits of the sum.
inline constexpr float whole_bits = 0x1.8p23F;

// A shape's two fractions take the place of its cell and flash.
inline constexpr int outline_bits = 14, radius_bits = 12;

inline bool has_area(vec2 size) { return size.x > 0 && size.y > 0; }  // NaN has none

inline std::uint32_t angle_code(float degrees) {
  const float turns = degrees * (1.0F / 360);
  const float within = turns - ((turns + whole_bits) - whole_bits);
  return std::bit_cast<std::uint32_t>(within * (1 << angle_bits) + whole_bits);
}

// `fraction` as a whole number from 0 to 2^bits - 1. NaN is 0.
inline std::uint32_t fraction_code(float fraction, int bits) {
  const float kept = fraction > 0 ? (fraction < 1 ? fraction : 1) : 0;
  return std::bit_cast<std::uint32_t>(kept * static_cast<float>((1 << bits) - 1) + whole_bits) & ((1U << bits) - 1);
}

inline std::uint32_t scale_code(float scale) { return (std::bit_cast<std::uint32_t>(scale) + 0x80) & ~0xFFU; }

inline Record make_record(vec2 position, std::uint32_t cell, vec2 scale, Color tint) {
  return {position.x, position.y, cell, tint, scale_code(scale.x), scale_code(scale.y)};
}

inline void set_angle(Record& record, std::uint32_t angle) {
  record.look |= angle >> fine_angle_bits << Record::cell_bits;
  record.scale_y |= angle & fine_angle_mask;
}

}  // namespace salvo
