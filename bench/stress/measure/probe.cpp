#include "measure/probe.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <numeric>
#include <thread>
#include <vector>

#include "platform/machine.hpp"

namespace salvo::bench {
namespace {

// The work is the C library's, so that no change to Salvo or to its build can pass for a slower machine.
double timed_job_ms() {
  constexpr int rounds = 150'000;
  const auto start = std::chrono::steady_clock::now();
  [[maybe_unused]] volatile double kept = 0;
  for (int round = 0; round < rounds; ++round) kept = std::strtod("314159265358979e-9", nullptr);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Probe probe_machine() {
  std::vector<double> wall_ms(std::max(std::thread::hardware_concurrency(), 1U));
  const double before = processor_ms();
  std::vector<std::thread> threads;
  threads.reserve(wall_ms.size());
  for (double& ms : wall_ms) threads.emplace_back([&ms] { ms = timed_job_ms(); });
  for (std::thread& thread : threads) thread.join();
  const auto count = static_cast<double>(wall_ms.size());
  return {.processor_ms = (processor_ms() - before) / count,
          .wall_ms = std::accumulate(wall_ms.begin(), wall_ms.end(), 0.0) / count};
}

}  // namespace salvo::bench
