#pragma once

#include <filesystem>
#include <salvo/assets/artwork.hpp>

namespace salvo::viewer {

// With `info`, `export_folder` or `screenshot`, no window opens.
struct Options {
  std::filesystem::path path;  // empty shows the viewer's own character
  bool info = false;           // prints the frames and clips as JSON
  std::filesystem::path export_folder;
  SheetGrid grid;
  std::filesystem::path screenshot;
  ivec2 size{1100, 720};
};

void run(const Options& options);

}  // namespace salvo::viewer
