#pragma once

#include <functional>
#include <future>

namespace salvo {

// Runs jobs one after another on other threads, so that no frame waits for the disk. Where there are no threads, each
// runs at once. An exception from a job becomes a warning.
class SaveQueue {
 public:
  SaveQueue() = default;
  ~SaveQueue() { wait(); }
  SaveQueue(const SaveQueue&) = delete;
  SaveQueue& operator=(const SaveQueue&) = delete;

  void add(std::function<void()> job);
  bool busy() const;
  void wait();

 private:
  std::future<void> last_;
};

}  // namespace salvo
