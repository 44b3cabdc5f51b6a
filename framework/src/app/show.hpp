#pragma once

#include "app/game_run.hpp"

namespace salvo {

// Takes a run to its end and writes its files: in the given host's window, in a new one, or headless.
void show(const Playable& game, GameRun& run, Host* host = nullptr);

}  // namespace salvo
