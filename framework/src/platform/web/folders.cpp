// These are in memory. ship/page/storage.js keeps copies of all below /player.
#include "platform/folders.hpp"

namespace salvo {

std::filesystem::path data_folder() { return "/player/data"; }
std::filesystem::path config_folder() { return "/player/config"; }
bool has_user_folders() { return true; }

}  // namespace salvo
