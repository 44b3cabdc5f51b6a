#pragma once

#include <string>

#include "compare/measurements.hpp"

namespace salvo::bench {

struct Comparison {
  bool passed = false;
  std::string text;  // a row for each figure, then the verdict
};

// Fails on a figure that is worse by more than `threshold_percent` and by more than the noise, that is missing or
// invalid, or that came from another kind of driver. Throws an Error when the two cannot be compared at all.
Comparison compare(const Measurements& before, const Measurements& after, double threshold_percent);

}  // namespace salvo::bench
