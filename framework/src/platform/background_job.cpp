#include "platform/background_job.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace salvo {

struct BackgroundJob::State {
  std::mutex mutex;
  std::condition_variable changed;
  bool woken = false, ending = false;
  std::thread thread;

  bool rest(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, longest, [&] { return std::exchange(woken, false) || ending; });
    return !ending;
  }

  void set(bool& flag) {
    {
      const std::lock_guard lock(mutex);
      flag = true;
    }
    changed.notify_one();
  }
};

BackgroundJob::BackgroundJob(std::function<std::chrono::milliseconds()> step) : state_(std::make_unique<State>()) {
  state_->thread = std::thread([state = state_.get(), step = std::move(step)] {
    while (state->rest(step())) {
    }
  });
}

BackgroundJob::~BackgroundJob() {
  state_->set(state_->ending);
  state_->thread.join();
}

void BackgroundJob::wake() { state_->set(state_->woken); }
bool BackgroundJob::has_thread() { return true; }

}  // namespace salvo
