#pragma once

#include "workbench/options.hpp"

namespace salvo::workbench {

void open_window(const Options& options);  // or writes its picture, for --screenshot

}  // namespace salvo::workbench
