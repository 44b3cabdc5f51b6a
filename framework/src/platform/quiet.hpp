#pragma once

#include <salvo/detail/function_ref.hpp>

namespace salvo {

// Calls `job`, which must not throw, with standard error shut: for libraries that print there whatever they tried.
void quietly(FunctionRef<void()> job);

}  // namespace salvo
