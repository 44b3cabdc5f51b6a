#pragma once

#include <chrono>
#include <functional>
#include <optional>

namespace salvo {

// Calls `frame` until it returns nothing, and after each call rests for as long as it says. `frame` must own all that
// it uses, and the caller must have nothing left to do: where the system owns the loop, this returns at once.
void run_main_loop(std::function<std::optional<std::chrono::nanoseconds>()> frame);

}  // namespace salvo
