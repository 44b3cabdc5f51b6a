#pragma once

#include <span>

namespace salvo::bench {

// Each of these gives 0 for no values.
double mean(std::span<const double> values);
double median(std::span<const double> values);
// The smallest value that at least `percent` of the values do not exceed.
double percentile(std::span<const double> values, double percent);
// The frame rate over the slowest 1% of the frames, which is at least one frame.
double one_percent_low_fps(std::span<const double> frame_ms);
// The standard error of the median of a series whose neighbours may be alike, as frame times are.
double median_error(std::span<const double> series);

}  // namespace salvo::bench
