#pragma once

#include "viewer/workbench.hpp"

namespace salvo::viewer {

// The Dear ImGui panel: the file, its clips and the controls. `share` is how much of the window's width it takes.
void show_sidebar(Workbench& bench, float share);

}  // namespace salvo::viewer
