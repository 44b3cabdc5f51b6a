#pragma once

#include <cstdint>
#include <memory>
#include <salvo/assets/image.hpp>
#include <span>
#include <vector>

namespace salvo {

using FrameId = std::uint32_t;  // an index into Atlas::frames()

// Its offset, size and pivot are in drawn units.
struct AtlasFrame {
  int page = 0;
  PixelRect texels;   // the trimmed picture, at least 1x1, inside a border of one texel that repeats its edges
  vec2 offset;        // from the pivot to the top left of `texels`; flipping mirrors it about the pivot
  vec2 size;          // of the untrimmed picture
  vec2 pivot;         // from the top left of the untrimmed picture
  float density = 1;  // texels to a unit

  vec2 extent() const { return vec2(texels.width, texels.height) / density; }  // what `texels` covers
};

// The byte order is the one that software OpenGL drivers sample fastest.
struct Texel {
  std::uint8_t b = 0, g = 0, r = 0, a = 0;  // premultiplied
};

struct AtlasPage {
  int width = 0, height = 0;  // fixed for the life of the page
  std::vector<Texel> texels;  // in rows from the top
};

// A part of a page that was written, border included.
struct AtlasPatch {
  int page = 0;
  PixelRect area;
};

struct AtlasOptions {
  int page_size = 2048;      // a larger picture gets a page of its own
  int max_page_size = 8192;  // the driver's largest texture; a picture that needs more is an Error
};

struct AtlasPicture {
  const Image& image;
  vec2 pivot{0.5F, 0.5F};  // in fractions of the image, from its top left
  bool trim = true;        // leaves out transparent margins, but for one pixel that filtering fades into
  float density = 1;       // pixels to a drawn unit
};

// Packs pictures into texture pages. It only grows: frames never move, and equal pictures are stored once.
class Atlas {
 public:
  explicit Atlas(const AtlasOptions& options = {});
  Atlas(Atlas&&) noexcept;
  Atlas& operator=(Atlas&&) noexcept;
  ~Atlas();

  FrameId add(const AtlasPicture& picture);
  std::vector<FrameId> add_all(std::span<const AtlasPicture> pictures);  // packs tighter than one at a time

  const AtlasFrame& operator[](FrameId id) const { return frames_[id]; }
  std::span<const AtlasFrame> frames() const { return frames_; }
  std::span<const AtlasPage> pages() const { return pages_; }
  // Every write so far, in order. A renderer remembers how many it has uploaded.
  std::span<const AtlasPatch> patches() const { return patches_; }

 private:
  struct Packing;
  FrameId add_trimmed(const AtlasPicture& picture, PixelRect kept);
  AtlasPatch reserve(ivec2 size);

  std::vector<AtlasFrame> frames_;
  std::vector<AtlasPage> pages_;
  std::vector<AtlasPatch> patches_;
  std::unique_ptr<Packing> packing_;
};

}  // namespace salvo
