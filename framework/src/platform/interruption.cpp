#include "platform/interruption.hpp"

#include <atomic>
#include <csignal>

namespace salvo {
namespace {

std::atomic<int> caught = 0;

void remember(int signal) {
  caught = signal;
  std::signal(signal, SIG_DFL);
}

}  // namespace

DeferredInterruption::DeferredInterruption()
    : on_interrupt_(std::signal(SIGINT, remember)), on_terminate_(std::signal(SIGTERM, remember)) {}

DeferredInterruption::~DeferredInterruption() {
  std::signal(SIGINT, on_interrupt_);
  std::signal(SIGTERM, on_terminate_);
  if (const int signal = caught.exchange(0)) std::raise(signal);
}

bool DeferredInterruption::happened() { return caught != 0; }

void report_closed_pipes() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace salvo
