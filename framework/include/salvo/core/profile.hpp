#pragma once

#include <cstdint>
#include <vector>

namespace salvo {

// Times the enclosing scope for the overlay's profiler and for --trace. `name` must be a string literal.
class Zone {
 public:
  explicit Zone(const char* name);
  ~Zone();
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;

 private:
  const char* name_;
  std::int64_t start_ns_;
};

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
