// What a pool is made with, and what it reports.
#pragma once

#include <cstddef>

namespace salvo {

struct PoolOptions {
  float margin = 64;            // how far outside the field a position may be before advance() removes it
  std::size_t limit = 1 << 24;  // entities at once, this tick's removed included; at most 2^28
};

enum class Cause { killed, expired, left_field };

struct Advanced {
  int expired = 0;
  int left_field = 0;
};

}  // namespace salvo
