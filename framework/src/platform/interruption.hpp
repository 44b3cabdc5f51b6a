#pragma once

#include <array>

namespace salvo {

// While one exists, Ctrl-C, SIGTERM and SIGHUP only set a flag, so that the program can finish its files. The signal
// takes its usual effect when the object is destroyed. An ignored one stays ignored.
//
// `timeout`, a closing terminal and an impatient user all send several. A later one ends the program at once only when
// that seems stuck: 5 seconds after the first if it has not yet looked at the flag, and otherwise 60.
//
// On Windows the same goes for Ctrl-C, Ctrl-Break and a console that closes.
class DeferredInterruption {
 public:
  DeferredInterruption();
  ~DeferredInterruption();
  DeferredInterruption(const DeferredInterruption&) = delete;
  DeferredInterruption& operator=(const DeferredInterruption&) = delete;

  static bool happened();

 private:
  using Handler = void (*)(int);
  std::array<Handler, 3> outer_handlers_{};  // of the signals, where there are any
};

}  // namespace salvo
