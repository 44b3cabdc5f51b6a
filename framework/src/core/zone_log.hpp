// What the profiler and --trace read: the zones that have been timed.
#pragma once

#include <cstdint>
#include <salvo/core/profile.hpp>
#include <vector>

namespace salvo {

struct ZoneRecord {
  const char* name;
  std::int64_t start_ns, end_ns;  // on std::chrono::steady_clock
  int thread;                     // numbered from 0, in the order of their first zone
  int depth;                      // how many zones of that thread enclose it
};

void set_profiling(bool on);  // off at first, when a zone costs one comparison
// Appends the zones that have ended since the last call, in the order they ended. At most 65,536 wait for it.
void take_zones(std::vector<ZoneRecord>& zones);

}  // namespace salvo
