#pragma once

#include "workbench/options.hpp"

namespace salvo::workbench {

// Runs the pattern with no edges, and writes how many bullets and lasers it fired and where those that are left are.
void write_bullet_list(const Options& options);

}  // namespace salvo::workbench
