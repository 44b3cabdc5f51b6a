#include "support/system.hpp"

#include <cstdlib>

namespace salvo::test {

void move_player_folders(const std::filesystem::path& home) {
  setenv("XDG_DATA_HOME", (home / "data").c_str(), 1);
  setenv("XDG_CONFIG_HOME", (home / "config").c_str(), 1);
}

std::string with_slashes(std::string text) { return text; }

}  // namespace salvo::test
