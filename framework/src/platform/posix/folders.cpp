#include "platform/folders.hpp"

#include <cstdlib>
#include <salvo/core/error.hpp>

namespace salvo {
namespace {

namespace fs = std::filesystem;

// A relative path counts as unset, so that nothing lands in the working folder.
fs::path absolute_from(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path user_folder(const char* variable, const char* below_home) {
  if (const fs::path chosen = absolute_from(variable); !chosen.empty()) return chosen / "salvo";
  const fs::path home = absolute_from("HOME");
  if (home.empty()) fail("there is no folder for the player's files: neither {} nor HOME is a full path", variable);
  return home / below_home / "salvo";
}

}  // namespace

bool has_user_folders() {
  return !absolute_from("HOME").empty() ||
         !(absolute_from("XDG_DATA_HOME").empty() || absolute_from("XDG_CONFIG_HOME").empty());
}

fs::path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

fs::path config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

}  // namespace salvo
