#pragma once

#include <filesystem>

namespace salvo {

// Looks for a relative `folder` beside the running program, then in the three folders above it; failing that, for a
// bundle named like it with ".zip" added. Empty when not found.
std::filesystem::path find_assets(const std::filesystem::path& folder);

// Where salvo_assets() and shipping put a game's assets.
inline std::filesystem::path usual_asset_folder(const std::string& game_id) { return "share/salvo/" + game_id; }

}  // namespace salvo
