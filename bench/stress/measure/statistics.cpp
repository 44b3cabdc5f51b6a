#include "measure/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <salvo/core/random.hpp>
#include <vector>

namespace salvo::bench {
namespace {

double ranked(std::vector<double>& values, std::size_t rank) {
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
  return values[rank];
}

std::size_t share_of(std::size_t size, double percent) {
  return std::clamp(static_cast<std::size_t>(std::ceil(static_cast<double>(size) * percent / 100)), std::size_t{1},
                    size);
}

}  // namespace

double mean(std::span<const double> values) {
  return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::span<const double> values) {
  if (values.empty()) return 0;
  std::vector<double> copy(values.begin(), values.end());
  const double upper = ranked(copy, copy.size() / 2);
  return copy.size() % 2 == 1 ? upper : std::midpoint(upper, ranked(copy, copy.size() / 2 - 1));
}

double percentile(std::span<const double> values, double percent) {
  if (values.empty()) return 0;
  std::vector<double> copy(values.begin(), values.end());
  return ranked(copy, share_of(copy.size(), percent) - 1);
}

double one_percent_low_fps(std::span<const double> frame_ms) {
  if (frame_ms.empty()) return 0;
  std::vector<double> slowest(share_of(frame_ms.size(), 1));
  std::ranges::partial_sort_copy(frame_ms, slowest, std::greater{});
  return 1000 * static_cast<double>(slowest.size()) / std::accumulate(slowest.begin(), slowest.end(), 0.0);
}

// A circular block bootstrap. Resampling single frames would take a slow second for many independent accidents, and
// make the median look more certain than it is.
double median_error(std::span<const double> series) {
  constexpr int resamples = 200;
  const std::size_t size = series.size();
  if (size < 2) return 0;
  const auto block = static_cast<std::size_t>(std::sqrt(static_cast<double>(size)));
  const double middle = median(series);
  Random random;
  std::vector<double> resample(size);
  double squares = 0;
  for (int round = 0; round < resamples; ++round) {
    std::size_t from = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (i % block == 0) from = random.whole(0, static_cast<int>(size) - 1);
      resample[i] = series[from++ % size];
    }
    squares += std::pow(median(resample) - middle, 2);
  }
  return std::sqrt(squares / resamples);
}

}  // namespace salvo::bench
