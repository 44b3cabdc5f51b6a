#pragma once

#include <salvo/runtime/rules.hpp>

namespace salvo {

// For `PROGRAM info`, which is how `./run ship` learns of a game: one line of JSON on standard output.
void print_game_info(const GameInfo& info);

}  // namespace salvo
