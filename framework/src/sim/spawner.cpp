#include <algorithm>
#include <cmath>
#include <salvo/sim/spawner.hpp>

namespace salvo {
namespace {

// Rates are rounded to this many parts, which holds tenths, thirds and the like exactly although a float does not.
constexpr std::uint64_t rate_parts = 3'600'000;
constexpr int finer_bits = 16;  // for intervals, whose rates are not round
constexpr std::uint64_t one_spawn = ticks_per_second * rate_parts << finer_bits;

}  // namespace

int Spawner::add(std::uint64_t step) {
  progress_ += step;
  return static_cast<int>(std::exchange(progress_, progress_ % one_spawn) / one_spawn);
}

int Spawner::due(float per_second) {
  if (per_second > highest_rate) fail("a spawner's rate is at most {} a second, not {}", highest_rate, per_second);
  if (!(per_second > 0)) return 0;
  return add(static_cast<std::uint64_t>(std::llround(double{per_second} * rate_parts)) << finer_bits);
}

int Spawner::every(float seconds) {
  if (!(seconds > 0)) return 0;
  if (seconds < tick_seconds) return due(1 / seconds);
  const double ticks = std::round(double{seconds} * ticks_per_second * 1000) / 1000;
  return add(static_cast<std::uint64_t>(std::ceil(one_spawn / ticks)));
}

int Wave::due(std::uint32_t now) const {
  if (now < to_ticks(start) || count <= 0) return 0;
  const std::int64_t length = std::max(to_ticks(duration), 1U);
  const std::int64_t step = period > 0 ? std::max(to_ticks(period), 1U) : length;
  std::int64_t age = now - to_ticks(start);
  // A wave that is longer than its period overlaps its own next round.
  const std::int64_t oldest = age;
  if (period > 0) age %= step;
  const auto spawned_by = [&](std::int64_t ticks) { return (ticks * count + length - 1) / length; };
  std::int64_t total = 0;
  for (; age <= oldest && age < length; age += step) total += spawned_by(age + 1) - spawned_by(age);
  return static_cast<int>(total);
}

}  // namespace salvo
