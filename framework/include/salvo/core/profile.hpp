#pragma once

#include <cstdint>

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

}  // namespace salvo
