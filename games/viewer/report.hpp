// What the viewer gives without a window.
#pragma once

#include <filesystem>
#include <salvo/assets/artwork.hpp>
#include <string>

namespace salvo::viewer {

std::string info_json(const Artwork& artwork);
// Makes the folder, and gives a file in it for each frame: 0000.png, 0001.png, ...
std::vector<std::filesystem::path> prepare_export(const Artwork& artwork, const std::filesystem::path& folder);
void export_frames(const Artwork& artwork, const std::vector<std::filesystem::path>& files);

}  // namespace salvo::viewer
