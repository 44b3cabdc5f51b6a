#pragma once

#include <cstdint>

namespace salvo {

// sRGB with straight alpha. Settings spell it "#rrggbb" or "#rrggbbaa".
struct Color {
  std::uint8_t r = 255, g = 255, b = 255, a = 255;

  static constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
  }
  // The same colour with its alpha scaled by `opacity`, 0 to 1.
  constexpr Color faded(float opacity) const {
    const float kept = opacity > 0 ? (opacity < 1 ? opacity : 1) : 0;
    return {r, g, b, static_cast<std::uint8_t>(static_cast<float>(a) * kept)};
  }
  bool operator==(const Color&) const = default;
};

inline constexpr Color white{255, 255, 255};
inline constexpr Color black{0, 0, 0};

}  // namespace salvo
