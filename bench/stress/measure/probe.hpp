#pragma once

#include "measure/results.hpp"

namespace salvo::bench {

// Runs two fixed jobs on every core for about 10 ms, to tell how much of the machine other programs leave.
Probe probe_machine();

}  // namespace salvo::bench
