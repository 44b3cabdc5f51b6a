#include "assets/art/tags_and_slices.hpp"

#include <algorithm>

#include "assets/importers.hpp"
#include "assets/pictures.hpp"

namespace salvo {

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
    std::ranges::stable_sort(slice.keys, {}, &Key::frame);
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
      const ivec2 corner(key.area.x, key.area.y), end = corner + ivec2(key.area.width, key.area.height);
      const bool in_another_cell =
          places[index].is_cell &&
          (end.x <= 0 || end.y <= 0 || corner.x >= frame.image.width || corner.y >= frame.image.height);
      if (in_another_cell) key = {};
      if (key.pivot && !has_pivot[index]) {
        frame.pivot = vec2(corner + *key.pivot) / vec2(frame.image.size());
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

Artwork cut_slice(const Artwork& artwork, const Artwork::Slice& slice, Budget& budget) {
  Artwork part{.clips = artwork.clips};
  budget.take_frames(artwork.frames.size());
  for (int index = 0; const Artwork::Frame& whole : artwork.frames) {
    const Artwork::Slice::Key* key = slice.at(index++);
    const PixelRect area = key ? key->area : PixelRect{-1, -1, 1, 1};  // one pixel off the canvas, so transparent
    budget.take_pictures({area.width, area.height});
    Artwork::Frame& frame = part.frames.emplace_back();
    frame = {whole.name, crop(whole.image, area), whole.duration_ms, frame.pivot, whole.density};
    if (key && key->pivot) frame.pivot = vec2(*key->pivot) / vec2(frame.image.size());
  }
  return part;
}

}  // namespace salvo
