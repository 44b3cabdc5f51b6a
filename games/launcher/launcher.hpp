#pragma once

#include <salvo/host/run.hpp>
#include <vector>

namespace launcher {

// Opens a window that shows each game playing itself, and plays the ones that the player picks, until they quit.
void run(std::vector<salvo::Playable> games, const salvo::Tools* tools);

}  // namespace launcher
