#pragma once

#include <benchmark/benchmark.h>

#include <cstring>
#include <salvo/detail/pages.hpp>

#include "micro/workload.hpp"

namespace micro {

// What a call cannot beat: copying the bytes that it has to touch.
class CopyFloor : public Work {
 public:
  explicit CopyFloor(std::size_t bytes) : from_(bytes / 2), to_(bytes / 2) {}

  void tick() override { benchmark::DoNotOptimize(std::memcpy(to_.data(), from_.data(), from_.size())); }
  std::vector<double> result() const override { return {}; }

 private:
  salvo::Pages from_, to_;
};

}  // namespace micro
