#pragma once

#include <fmt/format.h>

#include <salvo/runtime/rules.hpp>

namespace salvo {

// For errors: "one player", or "1 to 4 players".
inline std::string players_text(const GameInfo& game) {
  return game.players == 1 ? "one player" : fmt::format("1 to {} players", game.players);
}

}  // namespace salvo
