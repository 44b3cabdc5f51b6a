#pragma once

#include <cstdint>
#include <limits>
#include <salvo/core/fields.hpp>
#include <string>
#include <string_view>

namespace salvo {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;
inline constexpr float forever = std::numeric_limits<float>::infinity();

// The nearest whole number of ticks, from 0 to 2^30 (207 days).
constexpr std::uint32_t to_ticks(float seconds) {
  constexpr float most = 1 << 30;
  const float ticks = seconds * ticks_per_second + 0.5F;
  return static_cast<std::uint32_t>(ticks > 0 ? (ticks < most ? ticks : most) : 0);
}

// Intervals that are added up are counted in these, so that they do not drift and round ones stay exact.
inline constexpr std::int64_t tick_parts = 1000;
constexpr std::int64_t to_tick_parts(float seconds) {
  constexpr double most = double{1 << 30} * tick_parts;
  const double parts = double{seconds} * ticks_per_second * tick_parts + 0.5;
  return static_cast<std::int64_t>(parts > 0 ? (parts < most ? parts : most) : 0);
}
constexpr float parts_to_seconds(std::int64_t parts) { return static_cast<float>(parts) * tick_seconds / tick_parts; }

// The clip that one character shows, and the world tick at which it began. Drawing works out the frame.
struct Animation {
  std::string clip;
  std::uint32_t started = 0;

  // Asking for the clip that is playing does not restart it.
  void play(std::string_view name, std::uint32_t now) {
    if (clip == name) return;
    clip = name;
    started = now;
  }

  void fields(auto& f) {
    f("clip", clip, {.clip = true});
    f("started", started);
  }
};

}  // namespace salvo
