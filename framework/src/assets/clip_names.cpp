#include "assets/clip_names.hpp"

#include "assets/names.hpp"

namespace salvo {
namespace {

using Names = std::map<std::string, PieceClip>;

void refuse_twins(const std::vector<NamedArtwork>& pieces) {
  std::map<std::string_view, std::string_view> file_of_name;
  const auto claim = [&](std::string_view name, std::string_view file) {
    const auto [other, is_new] = file_of_name.try_emplace(name, file);
    if (!is_new) fail("{} and {} would both be called '{}'; rename or move one", other->second, file, name);
  };
  for (const NamedArtwork& piece : pieces) {
    if (!piece.name.empty()) {
      claim(piece.name, piece.file);
      continue;
    }
    for (const Artwork::Frame& frame : piece.artwork.frames) claim(without_extension(frame.name), frame.name);
  }
}

void name_own_clips(const NamedArtwork& piece, std::size_t index, Names& names) {
  const std::vector<Artwork::Clip>& clips = piece.artwork.clips;
  if (clips.empty()) names.try_emplace(piece.name, PieceClip{index, clip_of_all(piece.artwork)});
  std::map<std::string_view, int> uses;
  for (const Artwork::Clip& clip : clips) {
    const bool is_default = clip.name == default_clip;
    if (!piece.name.empty() && (is_default || clips.size() == 1)) names.try_emplace(piece.name, PieceClip{index, clip});
    const int use = ++uses[clip.name];
    const std::string own = use == 1 ? clip.name : fmt::format("{}#{}", clip.name, use);
    names.try_emplace(joined(piece.name, own), PieceClip{index, clip});
  }
}

void name_frames(const NamedArtwork& piece, std::size_t index, Names& names) {
  for (int frame = 0; frame < std::ssize(piece.artwork.frames); ++frame) {
    const std::string_view stem = without_extension(piece.artwork.frames[frame].name);
    const std::string own = stem.empty() ? std::to_string(frame) : std::string(stem);
    names.try_emplace(joined(piece.name, own), PieceClip{index, {own, {frame}}});
  }
}

// "boom/sprite_0.png" and its fellows are the clip "boom/sprite", and "boom" too while that folder has no other.
Names lone_clips_by_folder(const Names& clips) {
  std::map<std::string_view, std::vector<const PieceClip*>> by_folder;
  for (const auto& [name, clip] : clips) by_folder[folder_of(name)].push_back(&clip);
  Names names;
  for (const auto& [folder, members] : by_folder) {
    if (!folder.empty() && members.size() == 1) names.emplace(folder.substr(0, folder.size() - 1), *members[0]);
  }
  return names;
}

}  // namespace

Names name_clips(const std::vector<NamedArtwork>& pieces) {
  refuse_twins(pieces);
  Names names;
  for (std::size_t i = 0; i < pieces.size(); ++i) name_own_clips(pieces[i], i, names);
  Names folders = lone_clips_by_folder(names);
  for (std::size_t i = 0; i < pieces.size(); ++i) name_frames(pieces[i], i, names);
  names.merge(folders);
  return names;
}

}  // namespace salvo
