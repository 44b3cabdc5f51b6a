#include "platform/main_loop.hpp"

#include <thread>

namespace salvo {

// NOLINTNEXTLINE(performance-unnecessary-value-param): a browser's loop keeps the function
void run_main_loop(std::function<std::optional<std::chrono::nanoseconds>()> frame) {
  while (const std::optional<std::chrono::nanoseconds> rest = frame()) std::this_thread::sleep_for(*rest);
}

}  // namespace salvo
