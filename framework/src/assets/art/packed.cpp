#include "assets/art/packed.hpp"

#include <cmath>

#include "assets/art/budget.hpp"
#include "assets/art/tags_and_slices.hpp"
#include "assets/names.hpp"

namespace salvo {
namespace {

void check_playable(const Artwork& artwork, const Artwork::Clip& clip) {
  if (clip.frames.empty()) fail("it has no frames");
  for (const int frame : clip.frames) {
    if (frame < 0 || frame >= std::ssize(artwork.frames)) fail("there is no frame {}", frame);
    const float ms = artwork.frames[frame].duration_ms;
    if (std::isnan(ms) || ms <= 0 || ms >= 1e9F) fail("frame {} cannot last {} ms", frame, ms);
  }
}

}  // namespace

PackedClip PackedArtwork::clip(std::string_view name) const {
  const auto named = clips.find(name);
  if (named == clips.end()) fail("'{}' holds several clips; name one of them", name);
  const Artwork::Clip& found = named->second;
  PackedClip packed{.plays = found.plays, .ping_pong = found.ping_pong};
  for (const int frame : found.frames) packed.steps.push_back(frames[frame]);
  return packed;
}

PackedArtwork FrameStore::pack(std::string_view name, const Artwork& artwork) {
  PackedArtwork packed{.clips = name_clips(name, artwork)};
  for (const auto& named : packed.clips) {
    within(fmt::format("clip '{}'", named.first), [&] { check_playable(artwork, named.second); });
  }
  add_frames(artwork, packed);
  // A slice takes only a name that nothing else has.
  Artwork parts = cut_slices(artwork);
  for (Artwork::Clip& clip : parts.clips) {
    for (int& frame : clip.frames) frame += static_cast<int>(artwork.frames.size());
    packed.clips.emplace(joined(name, clip.name), clip);
  }
  add_frames(parts, packed);
  return packed;
}

void FrameStore::add_frames(const Artwork& artwork, PackedArtwork& packed) {
  std::vector<AtlasPicture> pictures;
  pictures.reserve(artwork.frames.size());
  for (const Artwork::Frame& frame : artwork.frames) {
    pictures.push_back({.image = frame.image, .pivot = frame.pivot, .density = frame.density});
  }
  const auto drop = [this](const PackedFrame* frame) {
    atlas_.release({&frame->id, 1});
    delete frame;
  };
  for (std::size_t frame = 0; const FrameId id : atlas_.add_all(pictures)) {
    packed.frames.emplace_back(new PackedFrame{id, artwork.frames[frame++].duration_ms}, drop);
  }
}

}  // namespace salvo
