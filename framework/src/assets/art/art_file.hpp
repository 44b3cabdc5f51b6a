// One art file of an asset folder: what its name says, and what it held when it was last read.
#pragma once

#include <array>
#include <optional>
#include <salvo/assets/file_watch.hpp>
#include <salvo/assets/files.hpp>
#include <set>
#include <span>

#include "assets/art/packed.hpp"
#include "assets/budget.hpp"

namespace salvo {

// Which of several files gives a name that they share: the first in this order. Two of one rank are ambiguous.
enum class ArtRank {
  exported,
  doubled_extension,  // x.png.png
  project_or_archive,
  numbered_pictures,
  webp,  // this and the next give only names that nothing above gives, in any folder
  aseprite
};

struct ArtFormat {
  enum class Kind {
    picture,  // gives only its own name, and may be a frame of a numbered clip
    sheet,    // JSON, which may turn out not to be art, and reads pictures beside it
    clips     // names its own clips and frames
  };
  std::string_view extension;
  Kind kind;
  ArtRank rank;
};

// Every extension that an asset folder's art may have. What the bytes are then chooses the importer.
inline constexpr std::array<ArtFormat, 10> art_formats{{
    {".png", ArtFormat::Kind::picture, ArtRank::exported},
    {".jpg", ArtFormat::Kind::picture, ArtRank::exported},
    {".jpeg", ArtFormat::Kind::picture, ArtRank::exported},
    {".webp", ArtFormat::Kind::picture, ArtRank::webp},
    {".gif", ArtFormat::Kind::clips, ArtRank::exported},
    {".aseprite", ArtFormat::Kind::clips, ArtRank::aseprite},
    {".ase", ArtFormat::Kind::clips, ArtRank::aseprite},
    {".piskel", ArtFormat::Kind::clips, ArtRank::project_or_archive},
    {".json", ArtFormat::Kind::sheet, ArtRank::exported},
    {".zip", ArtFormat::Kind::clips, ArtRank::project_or_archive},
}};
std::optional<ArtFormat> art_format_of(std::string_view file);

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
