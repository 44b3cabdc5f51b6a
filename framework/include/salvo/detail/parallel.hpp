// How many threads and which vector instructions the work uses. Neither changes any result.
#pragma once

#include <cstddef>
#include <salvo/detail/function_ref.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

inline constexpr int max_threads = 256;

void set_threads(int count);  // 1 to max_threads, the caller's included; 0 is one per core, the default
int threads();

// Splits 0..count into ranges of about `grain` or more, and calls body(begin, end) for each, on several threads.
// Below twice `grain` it is a plain call. Where the ranges are cut depends on the thread count.
void parallel_for(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> body);

std::vector<std::string> simd_names();  // the instruction sets that this processor runs, best first
void set_simd(std::string_view name);   // "best", "baseline" or one of simd_names(), in any letter case
std::string simd();                     // the one in use

}  // namespace salvo
