// What a canvas hands to a backend: packed sprites in ordered batches. Games never see it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <salvo/assets/files.hpp>
#include <salvo/detail/atlas.hpp>
#include <salvo/draw/styles.hpp>
#include <span>
#include <string>

#include "draw/record_layout.hpp"

namespace salvo {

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

// A bitmap and the cell that shows it, not yet in a catalog.
struct Cutout {
  std::shared_ptr<const Bitmap> bitmap;
  Cell cell;
};

// A backend may draw turned sprites from its own copies of their frames; see gl/bounding_boxes.hpp. A copy depends on
// the filter. A prefiltered one looks linearly filtered when it is read with the nearest filter.
enum class Boxing { none, nearest, smooth, prefiltered };
inline constexpr std::size_t boxings = 4;
using MakeBoxed = std::optional<Cutout> (*)(const Cutout& plain, Boxing boxing);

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

// How a colour goes onto what is beneath it.
enum class Blending : std::uint8_t {
  over,      // covers it by its alpha, so with none it adds
  multiply,  // darkens it
  screen,    // adds, but less the brighter it is already, so that a sum of lights never clips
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
  Blending blending = Blending::over;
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
    boxed = 16,  // some are turned, and show a copy from Backend::make_boxed
    large_shapes = 32,
    prefiltered = 1 << 16,  // all show such a copy, so the nearest filter may stand in for the linear one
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
  // Any but `sprites` is one triangle strip, whose records are each a StripVertex: see draw/strip_vertex.hpp.
  enum class Content : std::uint8_t { sprites, plain_triangles, textured_triangles } content = Content::sprites;

  Unpacked operator[](std::size_t index) const;
};

struct PassEffect {
  float glow = 0, glow_radius = 0, glow_threshold = 0;  // the radius is in pixels
  std::string shader;
  std::array<float, 4> values{};

  bool any() const { return glow > 0 || !shader.empty(); }
};

// Groups nest. One is drawn on a transparent picture, which then goes through its effect onto what is beneath.
struct DrawCommand {
  enum class Kind { batch, triangles, open_group, fill, close_group };
  Kind kind;
  Batch batch;                         // for `fill`, only its tint
  const PassEffect* effect = nullptr;  // for close_group
};

struct Pass {
  std::uint32_t picture = 0;  // 0 is the frame itself, which comes last
  ivec2 size{0};              // of the whole surface
  PixelRect area;             // the part to draw in; the rest is black
  bool keep = false;
  bool light_map = false;  // it is opaque, and shown only by batches that multiply, or in another light map
  std::span<const DrawCommand> commands;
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
  virtual MakeBoxed make_boxed() const { return nullptr; }
};

}  // namespace salvo
