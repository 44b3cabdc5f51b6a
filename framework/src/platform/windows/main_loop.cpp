#include "platform/main_loop.hpp"

#include "platform/windows/base/win32.hpp"

namespace salvo {

// Sleep() wakes only on the system's beat of 15.6 ms, which would turn a cap of 144 frames a second into 64.
void run_main_loop(std::function<std::optional<std::chrono::nanoseconds>()> frame) {
  constexpr DWORD high_resolution = 2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW's headers lack
  const win32::Handle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
  while (const std::optional<std::chrono::nanoseconds> rest = frame()) {
    LARGE_INTEGER due{};
    due.QuadPart = -rest->count() / 100;  // below zero means from now
    if (due.QuadPart < 0 && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE)) {
      WaitForSingleObject(timer.get(), INFINITE);
    }
  }
}

}  // namespace salvo
