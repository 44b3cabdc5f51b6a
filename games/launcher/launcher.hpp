#pragma once

#include <salvo/app/playable.hpp>
#include <span>

namespace launcher {

// Opens a window that shows each game playing itself, and plays the ones that the player picks, until they quit.
void run(std::span<const salvo::Playable> games);

}  // namespace launcher
