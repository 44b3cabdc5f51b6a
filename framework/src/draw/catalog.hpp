#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <salvo/assets/art.hpp>
#include <salvo/draw/draw_list.hpp>
#include <vector>

namespace salvo {

// Which frames a turned sprite may swap for a copy with a clear margin (see Cell::reach) and look no different.
enum class Boxing { none, nearest, smooth };

// Everything that a canvas's records can show: the art's frames, and pictures that the canvas makes, such as glyphs.
// Cells are made on first use, and all are dropped between frames once too many have piled up.
class Catalog {
 public:
  static constexpr std::uint32_t white_cell = 0;    // a unit square, centred
  static constexpr std::uint32_t picture_cell = 1;  // likewise, over the whole of a Picture
  static constexpr std::uint32_t dot_cell = 2;      // for entities that have no clip
  static constexpr int largest_picture = 1022;

  struct Shown {
    std::uint32_t cell = 0;
    float radius = 0;  // from the pivot to the furthest corner
    bool boxed = false;
  };

  // A clip as consecutive cells that last equally long: `first + steps * fraction of its loop`.
  struct alignas(32) Timeline {
    std::uint32_t first = 0, steps = 0;
    std::uint32_t rate = 0;  // loops a tick, in units of 2^-32
    std::uint32_t last_age = 0;
    float radius = 0;
    unsigned turning = 0;  // the Batch::Features that it needs when turned

    // Whole loops overflow away. Taking the middle of the tick keeps rounding from reaching either neighbour.
    std::uint32_t cell(std::uint32_t age) const {
      const std::uint32_t phase = std::min(age, last_age) * rate + rate / 2;
      return first + static_cast<std::uint32_t>(std::uint64_t{phase} * steps >> 32);
    }
  };

  explicit Catalog(const Art& art) : art_(art) {}

  void begin_frame();
  void describe(DrawList& list);
  std::uint64_t generation() const { return generation_; }  // no two catalogs ever share one

  const Shown& frame(FrameId id, Boxing boxing) {
    const std::vector<Shown>& known = frames_[static_cast<int>(boxing)];
    return id < known.size() && known[id].cell != 0 ? known[id] : add_frame(id, boxing);
  }
  const Timeline& timeline(ClipId clip, Boxing boxing);
  const Timeline* known_timeline(ClipId clip, Boxing boxing) const {
    const std::vector<Timeline>& known = timelines_[static_cast<int>(boxing)];
    return clip < known.size() && known[clip].steps > 0 ? &known[clip] : nullptr;
  }
  Timeline dot() const;

  // A white picture with the given alpha, one unit a texel.
  std::uint32_t add_mask(ivec2 size, std::span<const std::uint8_t> alpha, vec2 offset);
  const Cell& operator[](std::uint32_t cell) const { return cells_[cell]; }

 private:
  struct Shelf {
    int page, y, height, used;
  };
  struct Spot {
    int page;
    ivec2 corner;
    Texel* texels;  // at the corner
  };

  void restart();
  void add_built_in_cells();
  void follow_atlas();
  const Shown& add_frame(FrameId id, Boxing boxing);
  Shown add_boxed(const AtlasFrame& frame, const Shown& plain, Boxing boxing);
  std::uint32_t add_cell(const Cell& cell);
  Spot reserve(ivec2 size);

  const Art& art_;
  std::uint64_t generation_ = 0;
  std::uint32_t revision_ = 0;
  std::vector<const AtlasPage*> pages_;
  std::vector<AtlasPatch> patches_;
  std::vector<Cell> cells_;

  std::vector<int> atlas_pages_;  // their places in pages_
  std::size_t atlas_patches_ = 0;
  std::array<std::vector<Shown>, 3> frames_;  // by Boxing
  std::array<std::vector<Timeline>, 3> timelines_;

  std::deque<AtlasPage> own_pages_;
  std::vector<Shelf> shelves_;
  std::size_t boxed_texels_ = 0;
  std::size_t pages_allowed_ = 0, cells_allowed_ = 0;  // 0 until a first frame has shown what one needs
};

}  // namespace salvo
