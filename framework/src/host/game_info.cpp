#include "host/game_info.hpp"

#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace salvo {

void print_game_info(const GameInfo& info) {
  const nlohmann::json json{
      {"id", info.id}, {"title", info.title}, {"rules_version", info.rules_version}, {"assets", info.assets.string()}};
  write_file("-", json.dump() + "\n");
}

}  // namespace salvo
