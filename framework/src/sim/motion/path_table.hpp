#pragma once

#include <salvo/sim/motion.hpp>

namespace salvo {

// A path as points that are evenly spaced along it, about a pixel apart, so that a distance is an index.
struct PathTable {
  std::vector<float> x, y;  // at least two
  float length = 0;
  float steps_per_pixel = 0;
};

// A path is a setting that may be edited at any time, so each thread keeps the tables of the latest few by their
// points. It is good until the next call.
const PathTable& table_of(const Path& path);

}  // namespace salvo
