#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace salvo {

// Calls `step` again and again while it exists: on a thread of its own or, where there are no threads, after each
// frame. `step` must not throw, and returns how long to rest.
class BackgroundJob {
 public:
  explicit BackgroundJob(std::function<std::chrono::milliseconds()> step);
  ~BackgroundJob();
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;

  void wake();  // ends the rest early
  static bool has_thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace salvo
