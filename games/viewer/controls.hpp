#pragma once

#include "viewer/workbench.hpp"

namespace salvo::viewer {

// The Dear ImGui panel in the bottom left corner. Its width, and the height that it returns, are shares of the
// window's.
float show_controls(Workbench& bench, float width);

}  // namespace salvo::viewer
