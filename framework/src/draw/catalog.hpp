#pragma once

#include <algorithm>
#include <array>
#include <salvo/assets/art.hpp>
#include <salvo/sim/time.hpp>
#include <unordered_map>
#include <vector>

#include "draw/cutout.hpp"

namespace salvo {

// Everything that a canvas's records can show: the art's frames, and pictures that the canvas makes, such as glyphs.
// Cells are made on first use. All are dropped between frames once art was freed or too many have piled up.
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
  struct alignas(32) Flipbook {
    std::uint32_t first = 0, steps = 0;
    std::uint32_t rate = 0;  // loops a tick, in units of 2^-32
    std::uint32_t last_age = 0;
    float radius = 0;
    unsigned turning = 0;            // the Batch::Features that it needs when turned
    float texel_size = forever;      // of its densest frame before any reduction, in drawn units
    std::uint8_t deepest_level = 0;  // no further one differs
    bool has_levels = false;         // see add_levels

    // Whole loops overflow away. Taking the middle of the tick keeps rounding from reaching either neighbour.
    std::uint32_t cell(std::uint32_t age) const {
      const std::uint32_t phase = std::min(age, last_age) * rate + rate / 2;
      return first + static_cast<std::uint32_t>(std::uint64_t{phase} * steps >> 32);
    }
    int level(float pixels_a_unit) const {
      return std::min(Mipmap::level(pixels_a_unit * texel_size), static_cast<int>(deepest_level));
    }
  };

  explicit Catalog(const Art& art) : art_(art) {}

  void begin_frame(MakeBoxed make_boxed);  // without one, every Boxing in the frame must be none
  void describe(DrawList& list) const;
  void drop_after_frame() { stale_ = true; }
  std::uint64_t generation() const { return generation_; }  // no two catalogs ever share one

  // `pixels_a_unit` picks the level of detail along each axis.
  Shown frame(FrameId id, Boxing boxing, vec2 pixels_a_unit) {
    const std::vector<Shown>& known = frames_[static_cast<int>(boxing)];
    const bool ready = id < known.size() && known[id].cell != 0 && atlas_revision_ == art_.atlas().revision();
    return ready && !reduces(art_.atlas()[id], pixels_a_unit) ? known[id] : find_frame(id, boxing, pixels_a_unit);
  }
  std::uint32_t tile(FrameId id, ivec2 level, ivec2 repeats);  // see tile_cutout
  Flipbook flipbook(ClipId clip, Boxing boxing, int level = 0);
  const Flipbook* known_flipbook(ClipId clip, Boxing boxing, int level = 0) const {
    const std::vector<Flipbook>& known = flipbooks_[level][static_cast<int>(boxing)];
    return clip < known.size() && known[clip].steps > 0 ? &known[clip] : nullptr;
  }
  Flipbook dot() const;

  // For sprites that each pick their own level of detail. Gives each frame of the clip a row of cells, one a level.
  void add_levels(ClipId clip, Boxing boxing);
  // By the cells of unreduced flipbooks: the first cell of that row, with its last level above Record::cell_bits.
  std::span<const std::uint32_t> level_rows() const { return level_rows_; }

  // A white picture with the given alpha, one unit a texel.
  std::uint32_t add_mask(ivec2 size, std::span<const std::uint8_t> alpha, vec2 offset);
  std::uint32_t add_bordered(Bitmap bitmap, vec2 offset);  // likewise, of what is inside a clear border of one texel
  std::uint32_t add(const Cutout& cutout) { return add_cell(listed(cutout)); }  // valid in this generation
  const Cell& operator[](std::uint32_t cell) const { return cells_[cell]; }

 private:
  // One way to show a frame. It outlasts the cells, as it can be slow to make.
  struct Copy {
    Cutout cutout;
    Shown shown;                  // its cell is 0 until it has one
    std::uint32_t level_row = 0;  // likewise
  };

  static bool reduces(const AtlasFrame& frame, vec2 pixels_a_unit) {
    return std::min(pixels_a_unit.x, pixels_a_unit.y) < Mipmap::least_unreduced * frame.density;
  }

  Shown find_frame(FrameId id, Boxing boxing, vec2 pixels_a_unit);
  void follow_art();
  void restart();
  void add_built_in_cells();
  Copy& copy(FrameId id, Boxing boxing, ivec2 level);
  const Shown& show(Copy& copy);
  Cell listed(const Cutout& cutout);
  std::uint32_t add_cell(const Cell& cell);

  const Art& art_;
  std::uint32_t art_revision_ = 0, atlas_revision_ = 0;
  std::unordered_map<std::uint64_t, Copy> copies_;
  MakeBoxed make_boxed_ = nullptr;
  std::size_t boxed_texels_ = 0, prefiltered_texels_ = 0;

  std::uint64_t generation_ = 0;
  bool stale_ = true;
  std::vector<std::shared_ptr<const Bitmap>> bitmaps_;
  std::unordered_map<const Bitmap*, int> bitmap_indices_;
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> level_rows_;
  std::array<std::vector<Shown>, boxings> frames_;                                            // unreduced, by Boxing
  std::array<std::array<std::vector<Flipbook>, boxings>, Mipmap::last_level + 1> flipbooks_;  // by level and Boxing
  std::size_t texels_ = 0, mask_texels_ = 0;  // in all bitmaps, and in those of add_mask
  // These are 0 until a first frame has shown what one needs.
  std::size_t texels_allowed_ = 0, mask_texels_allowed_ = 0, cells_allowed_ = 0;
};

}  // namespace salvo
