// What a canvas hands to a backend: packed sprites in ordered batches. Games never see it.
#pragma once

#include <cstdint>
#include <memory>
#include <salvo/assets/files.hpp>
#include <salvo/detail/atlas.hpp>
#include <salvo/draw/styles.hpp>
#include <span>
#include <string>

namespace salvo {

// One sprite. A batch stores the first 3, the first 4 or all 6 words of each; the rest are the batch's own.
// shaders/sprite.vert reads the same layout.
struct Record {
  static constexpr int cell_bits = 18;
  static constexpr std::uint32_t additive = 1 << 6, shape = 1 << 7;

  float x, y;
  std::uint32_t look;  // the index of its Cell, beneath the top 14 bits of its angle in turns
  Color tint;
  std::uint32_t scale_x;  // a float whose low byte is the flash
  std::uint32_t scale_y;  // a float whose low byte is 6 more bits of the angle, `additive` and `shape`
};

// A record and its batch, spelled out. A shape is a rounded box of the size `scale`, and has no cell.
// A large shape's `cell` is its index in DrawList::large_shapes, and its record's `scale_x` is negative.
struct Unpacked {
  vec2 position, scale;
  float rotation, flash;
  std::uint32_t cell;
  Color tint;
  bool additive, shape, large;
  float radius, outline;  // of a shape, in fractions of half its shorter side
};

// A shape that needs more precision than a record has. The record is the part in sight: a quad, turned as the shape is,
// whose position and scale are in the pixels of its pass's area. All of this is in pixels too.
struct LargeShape {
  vec2 heading;    // of its x axis
  vec2 middle;     // of the quad, from the shape's centre and along its axes
  vec2 half_size;  // at least half a pixel
  float radius, outline;
};

// A part of a bitmap, and the quad that it is stretched over. Beyond its edges, a bitmap repeats them.
struct Cell {
  static constexpr int no_bitmap = -1;  // the cell that shows a Picture

  vec2 texel{0}, texels{0};  // the part's corner and size, in whole or half texels
  float reach = 0;  // above 0, nothing shows further from the quad's centre, and there are texels for 1.42 times that
  vec2 offset{0};   // of the top left corner from the pivot
  vec2 size{0};
  int bitmap = no_bitmap;
};

// From a layer's units to the pixels of its pass's area: a turn and a scale, then a shift.
struct Transform {
  vec2 axis{1, 0};  // where (1, 0) goes
  vec2 shift{0};

  vec2 turn(vec2 v) const { return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x}; }
  vec2 turn_back(vec2 v) const {
    return Transform{vec2(axis.x, -axis.y) / (axis.x * axis.x + axis.y * axis.y)}.turn(v);
  }
  vec2 operator()(vec2 point) const { return turn(point) + shift; }
  bool operator==(const Transform&) const = default;
};

// What all the sprites of a batch share.
struct BatchState {
  // With the nearest filter, everything is this many pixels further up and left, which settles ties alike everywhere.
  static constexpr float nearest_bias = 1.0F / 128;
  // Snapping rounds down after adding this, so that a rounding error cannot tip what lies on half a pixel.
  static constexpr float snap_bias = 0.5F + 1.0F / 128;

  Transform transform;
  Filter filter = Filter::linear;
  bool snap = false;
  std::uint32_t picture = 0;  // shown instead of the bitmaps; the cell is then a unit square over all of it
  bool operator==(const BatchState&) const = default;
};

// Memory for records, from a backend. It may be write-combined: reading it back is slow.
struct Block {
  std::uint32_t* words = nullptr;
  std::size_t size = 0;
  std::uint32_t id = 0;
};

struct Batch {
  // What its sprites need, so that a backend can pick the cheapest shader.
  enum Feature : unsigned {
    tinted = 1,
    turned = 2,
    flashing = 4,
    shapes = 8,
    boxed = 16,  // some are turned, but have a Cell::reach and so can be drawn as their upright bounding boxes
    large_shapes = 32,
  };

  BatchState state;
  Block block;
  std::uint32_t first = 0;   // word
  std::uint32_t stride = 6;  // words in a record
  std::uint32_t count = 0;
  unsigned features = 0;
  Color tint = white;  // these three apply where a record is too short to hold its own
  float scale = 1;
  bool additive = false;

  Unpacked operator[](std::size_t index) const;
};

struct PassEffect {
  float glow = 0, glow_radius = 0, glow_threshold = 0;  // the radius is in pixels
  std::string shader;
  std::array<float, 4> values{};

  bool any() const { return glow > 0 || !shader.empty(); }
};

// Groups nest. One is drawn on a transparent sheet, which then goes through its effect onto what is beneath.
struct Step {
  enum class Kind { batch, open_group, fill, close_group };
  Kind kind;
  Batch batch;                         // for `fill`, only its tint
  const PassEffect* effect = nullptr;  // for close_group
};

struct Pass {
  std::uint32_t picture = 0;  // 0 is the frame itself, which comes last
  ivec2 size{0};              // of the whole surface
  PixelRect area;             // the part to draw in; the rest is black
  bool keep = false;
  std::span<const Step> steps;
};

struct DrawList {
  static constexpr std::uint32_t first_offscreen = 1U << 31;  // lower picture ids are the backend's own

  std::span<const Pass> passes;
  std::span<const LargeShape> large_shapes;
  // Within a generation these two only grow, so a backend remembers how much of each it has.
  std::uint64_t generation = 0;
  std::span<const std::shared_ptr<const Bitmap>> bitmaps;
  std::span<const Cell> cells;
  int page_size = 0;                  // see AtlasOptions
  const AssetFiles* files = nullptr;  // the game's
  float seconds = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // Starts a frame of the canvas that `owner` stands for, which expires with it.
  virtual void begin(const std::shared_ptr<const void>& owner) = 0;
  virtual Block block() = 0;  // a fresh one, valid until the frame is submitted; all have one size, of 1,024 or more
  virtual void submit(const DrawList& list) = 0;
  virtual bool prefers_boxes() const { return false; }  // see Batch::boxed
};

}  // namespace salvo
