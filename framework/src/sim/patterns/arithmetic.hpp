#pragma once

#include "sim/patterns/machine.hpp"

namespace salvo::pattern_engine {

// The operations that only compute, for a wave of `size`. The result replaces the first operand.
void compute(Op op, Operand* operands, std::size_t size);

}  // namespace salvo::pattern_engine
