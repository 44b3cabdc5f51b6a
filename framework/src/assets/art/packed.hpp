// Art whose pixels are in the atlas. A frame stays there for as long as a file or a clip refers to it.
#pragma once

#include <map>
#include <memory>
#include <salvo/assets/artwork.hpp>
#include <salvo/detail/atlas.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "assets/art/clip_names.hpp"

namespace salvo {

struct PackedFrame {
  FrameId id = 0;
  float duration_ms = 0;
};
using SharedFrame = std::shared_ptr<const PackedFrame>;

struct PackedClip {
  std::vector<SharedFrame> steps;  // one loop
  int plays = 0;
  bool ping_pong = false;
  bool operator==(const PackedClip&) const = default;
};

struct PackedArtwork {
  std::vector<SharedFrame> frames;
  NamedClips clips;

  bool has(std::string_view name) const { return clips.contains(name); }
  PackedClip clip(std::string_view name) const;
};

// An atlas whose frames are freed with their last SharedFrame, so it must outlive them all.
class FrameStore {
 public:
  explicit FrameStore(const AtlasOptions& options) : atlas_(options) {}

  Atlas& atlas() { return atlas_; }
  PackedArtwork pack(std::string_view name, const Artwork& artwork);

 private:
  void add_frames(const Artwork& artwork, PackedArtwork& packed);

  Atlas atlas_;
};

}  // namespace salvo
