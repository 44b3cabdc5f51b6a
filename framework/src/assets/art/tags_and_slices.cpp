#include "assets/art/tags_and_slices.hpp"

#include <algorithm>
#include <map>

#include "assets/art/importers.hpp"
#include "assets/art/pictures.hpp"
#include "assets/names.hpp"

namespace salvo {
namespace {

// The part of `area` that is on the image.
PixelRect clipped(PixelRect area, const Image& image) {
  const int left = std::max(area.x, 0), top = std::max(area.y, 0);
  const int width = std::min(area.x + area.width, image.width) - left;
  const int height = std::min(area.y + area.height, image.height) - top;
  return width > 0 && height > 0 ? PixelRect{left, top, width, height} : PixelRect{};
}

Artwork::Frame cut_frame(const Artwork::Frame& whole, const Artwork::Slice::Key* key, Budget& budget) {
  Artwork::Frame frame{.image = Image(1, 1), .duration_ms = whole.duration_ms, .density = whole.density};
  const PixelRect part = key ? clipped(key->area, whole.image) : PixelRect{};
  if (!key || part.width == 0) return frame;
  budget.take_pictures({part.width, part.height});
  frame.image = crop(whole.image, part);
  const PixelRect area = key->area;
  const vec2 pivot = key->pivot ? vec2(*key->pivot) : vec2(area.width, area.height) / 2.0F;
  frame.pivot = (pivot + vec2(area.x - part.x, area.y - part.y)) / vec2(frame.image.size());
  return frame;
}

void add_cut_slice(const Artwork& artwork, const Artwork::Slice& slice, Artwork& parts, Budget& budget) {
  std::map<int, int> part_of_frame;
  const auto add_clip = [&](Artwork::Clip clip) {
    budget.take_cels(clip.frames.size());
    if (std::ranges::none_of(clip.frames, [&](int frame) { return slice.at(frame); })) return;
    for (int& frame : clip.frames) {
      const auto [part, is_new] = part_of_frame.try_emplace(frame, static_cast<int>(parts.frames.size()));
      if (is_new) parts.frames.push_back(cut_frame(artwork.frames[frame], slice.at(frame), budget));
      frame = part->second;
    }
    clip.name = joined(slice.name, clip.name);
    parts.clips.push_back(std::move(clip));
  };
  Artwork::Clip present{"", clip_of_all(artwork).frames};
  std::erase_if(present.frames, [&](int frame) { return !slice.at(frame); });
  add_clip(std::move(present));
  for (const Artwork::Clip& clip : artwork.clips) {
    if (clip.name != default_clip) add_clip(clip);
  }
}

}  // namespace

void add_tag_clip(const AsepriteTag& tag, std::string name, std::vector<int> frames, Artwork& artwork, Budget& budget) {
  budget.take_clip(frames.size());
  if (frames.empty()) return;
  Artwork::Clip clip{std::move(name), std::move(frames), tag.repeat};
  if (tag.reverse) std::ranges::reverse(clip.frames);
  if (tag.ping_pong) make_ping_pong(clip);
  artwork.clips.push_back(std::move(clip));
}

const Artwork::Slice::Key* Artwork::Slice::at(int frame) const {
  const auto next = std::ranges::upper_bound(keys, frame, {}, &Key::frame);
  if (next == keys.begin()) return nullptr;
  const Key& key = *std::prev(next);
  return key.area.width > 0 && key.area.height > 0 ? &key : nullptr;
}

void add_slices(std::vector<Artwork::Slice> slices, std::span<const SpritePlace> places, Artwork& artwork,
                Budget& budget) {
  using Key = Artwork::Slice::Key;
  budget.take_cels(std::uint64_t{slices.size()} * places.size());
  std::vector<bool> has_pivot(places.size());
  for (Artwork::Slice& slice : slices) {
    std::ranges::sort(slice.keys, {}, &Key::frame);
    std::vector<Key> keys;
    Key last;
    for (int index = 0; index < std::ssize(places); ++index) {
      Artwork::Frame& frame = artwork.frames[index];
      Key key;
      if (const Key* found = slice.at(places[index].frame)) {
        key = *found;
        key.area.x -= places[index].corner.x;
        key.area.y -= places[index].corner.y;
      }
      if (places[index].is_cell && clipped(key.area, frame.image).width == 0) key = {};
      if (key.pivot && !has_pivot[index]) {
        frame.pivot = vec2(ivec2(key.area.x, key.area.y) + *key.pivot) / vec2(frame.image.size());
        has_pivot[index] = true;
      }
      key.frame = last.frame;
      if (key == last) continue;
      key.frame = index;
      keys.push_back(last = key);
    }
    if (!keys.empty()) artwork.slices.push_back({std::move(slice.name), std::move(keys)});
  }
}

Artwork cut_slices(const Artwork& artwork) {
  Artwork parts;
  Budget budget;
  budget.take_cels(std::uint64_t{artwork.slices.size()} * artwork.frames.size());
  for (const Artwork::Slice& slice : artwork.slices) {
    within(fmt::format("slice '{}'", slice.name), [&] { add_cut_slice(artwork, slice, parts, budget); });
  }
  return parts;
}

}  // namespace salvo
