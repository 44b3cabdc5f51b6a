#pragma once

#include <cstddef>
#include <salvo/detail/function_ref.hpp>

namespace salvo::test {

// How often `action` calls operator new, on any thread.
std::size_t allocations_in(FunctionRef<void()> action);

}  // namespace salvo::test
