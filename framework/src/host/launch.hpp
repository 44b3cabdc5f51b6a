// Starts a game or a replay: in a window, or headless. Nothing may follow a call that opens a window: see
// run_main_loop.
#pragma once

#include <salvo/host/run.hpp>
#include <span>

#include "host/play_options.hpp"

namespace salvo {

class Host;

void play(const Playable& game, PlayOptions options = {}, const Tools* tools = linked_tools);
void replay(std::span<const Playable> games, ReplayOptions options, const Tools* tools = linked_tools);
void push_game(Host& host, const Playable& game, const PlayOptions& options);  // in a window that is open already

}  // namespace salvo
