#pragma once

namespace salvo {

// While one exists, Ctrl-C and SIGTERM only set a flag, so that the program can finish its files. The signal takes its
// usual effect when the object is destroyed, or at once if it comes a second time. An ignored one stays ignored.
class DeferredInterruption {
 public:
  DeferredInterruption();
  ~DeferredInterruption();
  DeferredInterruption(const DeferredInterruption&) = delete;
  DeferredInterruption& operator=(const DeferredInterruption&) = delete;

  static bool happened();

 private:
  using Handler = void (*)(int);
  Handler on_interrupt_, on_terminate_;
};

// Writing to a closed pipe, or past the limit on a file's size, becomes an error like any other, not a signal.
void report_failed_writes();

}  // namespace salvo
