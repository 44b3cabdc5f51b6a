#include "assets/art/clip_names.hpp"

#include "assets/art/importers.hpp"
#include "assets/names.hpp"

namespace salvo {
namespace {

NamedClips own_clips(std::string_view name, const Artwork& artwork) {
  NamedClips names;
  if (artwork.clips.empty()) names.emplace(name, clip_of_all(artwork));
  std::map<std::string_view, int> uses;
  for (const Artwork::Clip& clip : artwork.clips) {
    if (!name.empty() && (clip.name == default_clip || artwork.clips.size() == 1)) names.emplace(name, clip);
    const int use = ++uses[clip.name];
    names.emplace(joined(name, use == 1 ? clip.name : fmt::format("{}#{}", clip.name, use)), clip);
  }
  return names;
}

// The frames "boom/sprite_0" and "boom/sprite_1" of a sheet are "boom" too, while that folder has no other clip.
NamedClips lone_clips_by_folder(std::string_view name, const NamedClips& clips) {
  std::map<std::string_view, std::vector<const Artwork::Clip*>> by_folder;
  for (const auto& [own, clip] : clips) by_folder[folder_of(own)].push_back(&clip);
  NamedClips names;
  for (const auto& [folder, members] : by_folder) {
    if (folder.size() > name.size() && members.size() == 1) {
      names.emplace(folder.substr(0, folder.size() - 1), *members[0]);
    }
  }
  return names;
}

}  // namespace

NamedClips name_clips(std::string_view name, const Artwork& artwork) {
  NamedClips names = own_clips(name, artwork);
  NamedClips folders = lone_clips_by_folder(name, names);
  for (int frame = 0; frame < std::ssize(artwork.frames); ++frame) {
    const std::string_view stem = without_extension(artwork.frames[frame].name);
    const std::string own = stem.empty() ? std::to_string(frame) : std::string(stem);
    names.emplace(joined(name, own), Artwork::Clip{own, {frame}});
  }
  names.merge(folders);
  return names;
}

}  // namespace salvo
