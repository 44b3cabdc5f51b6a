// What the viewer gives without a window.
#pragma once

#include <filesystem>
#include <salvo/assets/artwork.hpp>
#include <string>

namespace salvo::viewer {

std::string info_json(const Artwork& artwork);
void export_frames(const Artwork& artwork, const std::filesystem::path& folder);  // 0000.png, 0001.png, ...

}  // namespace salvo::viewer
