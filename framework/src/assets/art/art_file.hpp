// One art file of an asset folder: what its name says, and what it held when it was last read.
#pragma once

#include <optional>
#include <salvo/assets/files.hpp>
#include <set>
#include <span>

#include "assets/art/budget.hpp"
#include "assets/art/formats.hpp"
#include "assets/art/packed.hpp"
#include "core/file_watch.hpp"

namespace salvo {

struct ArtFile {
  std::string file;                 // "enemies/bat.png"
  std::vector<std::string> layers;  // the files that it is read from: that one, or Piskel's "l0_" and "l1_" of it
  std::string name;                 // "enemies/bat"
  ArtFormat format;

  bool was_read = false;
  std::optional<PackedArtwork> art;  // the last good version
  std::string error;                 // of the last reading; with neither this nor art, it is some other JSON
  std::set<std::string> files_read;  // so a sheet's pictures too
  FileWatch watch;

  bool is(ArtFormat::Kind kind) const { return format.kind == kind; }
  void read(const AssetFiles& files, FrameStore& store, Budget& budget);  // throws no Error, but keeps it
};

// Reads several pictures on several threads, or refuses them all.
void read_pictures(std::span<ArtFile* const> pictures, const AssetFiles& files, FrameStore& store);

}  // namespace salvo
