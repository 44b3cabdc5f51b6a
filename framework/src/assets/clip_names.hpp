// The names by which a game asks for its clips.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/importers.hpp"

namespace salvo {

struct PieceClip {
  std::size_t piece;
  Artwork::Clip clip;
};

// Where two things could have one name, a file wins over a clip, a clip over a frame, and a frame over a folder.
std::map<std::string, PieceClip> name_clips(const std::vector<NamedArtwork>& pieces);

}  // namespace salvo
