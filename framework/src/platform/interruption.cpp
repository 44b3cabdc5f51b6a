#include "platform/interruption.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace salvo {
namespace {

std::atomic<int> caught = 0;

void remember(int signal) {
  caught = signal;
  std::signal(signal, SIG_DFL);
}

// Returns the handler that it found. A shell starts a background job with SIGINT ignored, and that must hold.
auto remember_unless_ignored(int signal) {
  struct sigaction found{};
  sigaction(signal, nullptr, &found);
  return found.sa_handler == SIG_IGN ? SIG_IGN : std::signal(signal, remember);
}

}  // namespace

DeferredInterruption::DeferredInterruption()
    : on_interrupt_(remember_unless_ignored(SIGINT)), on_terminate_(remember_unless_ignored(SIGTERM)) {}

DeferredInterruption::~DeferredInterruption() {
  std::signal(SIGINT, on_interrupt_);
  std::signal(SIGTERM, on_terminate_);
  if (const int signal = caught.exchange(0)) std::raise(signal);
}

bool DeferredInterruption::happened() { return caught != 0; }

void report_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The next file to be opened would take the place of a closed standard stream, and get its text.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace salvo
