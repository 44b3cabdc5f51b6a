#include "assets/art/sheet_clips.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "assets/art/aseprite_sheet.hpp"
#include "assets/art/importers.hpp"
#include "assets/names.hpp"

namespace salvo {
namespace {

// Every page of a multipack may repeat an animation, and may name frames of the others.
void add_animations(std::span<const Json* const> roots, Artwork& artwork, Budget& budget) {
  std::map<std::string_view, int> frame_of_name;
  for (int index = 0; const Artwork::Frame& frame : artwork.frames) frame_of_name.try_emplace(frame.name, index++);
  std::map<std::string_view, std::size_t> clip_of_name;
  for (const Json* root : roots) {
    for (const Json& animation : (*root)["animations"].items) {
      if (animation.kind != Json::Kind::array || animation.items.empty()) continue;
      budget.take_clip(animation.items.size());
      const auto [known, is_new] = clip_of_name.try_emplace(animation.key, artwork.clips.size());
      if (is_new) artwork.clips.push_back({animation.key});
      std::vector<int>& frames = artwork.clips[known->second].frames;
      const std::set<int> earlier(frames.begin(), frames.end());
      if (!is_new) budget.take_clip(earlier.size());
      for (const Json& name : animation.items) {
        const auto frame = frame_of_name.find(name.text);
        if (frame == frame_of_name.end()) fail("animation '{}': there is no frame '{}'", animation.key, name.text);
        if (!earlier.contains(frame->second)) frames.push_back(frame->second);
      }
    }
  }
}

}  // namespace

void add_sheet_clips(std::span<const Json* const> roots, Artwork& artwork, Budget& budget) {
  const Json& root = *roots.front();
  add_tags_and_slices(root, artwork, budget);
  add_animations(roots, artwork, budget);
  if (!artwork.clips.empty()) return;
  artwork.clips = clips_from_names(artwork.frames);
  // Frames with durations are an animation in file order, whatever they are called.
  const std::vector<Json>& frames = root["frames"].items;
  const bool timed = !frames.empty() && frames[0]["duration"];
  if (timed && (artwork.clips.size() == 1 || artwork.clips.size() == artwork.frames.size())) {
    artwork.clips = {clip_of_all(artwork)};
  }
}

}  // namespace salvo
