// The options of Canvas's calls. Give only what differs from the default: {.rotation = 90, .tint = red}.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <salvo/core/color.hpp>
#include <salvo/core/math.hpp>
#include <string_view>

namespace salvo {

// A factor for each axis, or one for both.
struct Stretch {
  float x, y;

  constexpr Stretch(float both = 1) : x(both), y(both) {}
  constexpr Stretch(float across, float down) : x(across), y(down) {}
  constexpr Stretch(vec2 factors) : x(factors.x), y(factors.y) {}
};

struct SpriteStyle {
  Stretch scale;
  float rotation = 0;                   // clockwise, about the pivot
  bool flip_x = false, flip_y = false;  // about the pivot
  Color tint = white;                   // multiplies colour and alpha
  float flash = 0;                      // 1 is a white silhouette
  bool additive = false;                // adds light instead of covering
  std::optional<vec2> pivot;            // in fractions of the untrimmed frame; the art's own by default
  std::uint32_t started = 0;            // the world tick at which the clip began
};

// Applies on top of the pool's own Rotation, Scale, Tint, Flash and Flip columns.
struct PoolStyle {
  std::string_view clip;  // shown by every entity instead of its own
  float scale = 1;
  float rotation = 0;
  bool face_velocity = false;  // also turns each sprite to its heading; the art faces right
  Color tint = white;
  bool additive = false;
  vec2 offset{0};       // as for shadows
  float flash = 0.75F;  // how white the Flash column makes an entity
};

struct BackgroundStyle {
  vec2 offset{0};      // of the top left corner of one tile; change it to scroll
  float parallax = 1;  // 1 stays with the world as the camera moves, 0 with the view
  Stretch scale;
  Color tint = white;
  bool additive = false;
  bool repeat_x = true, repeat_y = true;
};

struct ShapeStyle {
  float outline = 0;   // above 0, only a rim this thick, inside the edge
  float radius = 0;    // of a rectangle's corners; above 0, a line's ends are round
  float rotation = 0;  // of a rectangle, about its centre
  bool additive = false;
};

struct BarStyle {
  float width = 0;  // 0 is as wide as the entity's sprite
  float height = 5;
  float above = 10;  // from the top of the sprite up to the top of the bar
  Color fill = Color::rgb(0x00ff00);
  Color back = black;
  bool only_damaged = false;
  float scale = 1;  // the PoolStyle::scale that the sprites are drawn with
};

// Which point of a text its position gives, in fractions of its size. Lines align with each other by x.
namespace align {
inline constexpr vec2 top_left{0, 0}, top{0.5F, 0}, top_right{1, 0};
inline constexpr vec2 left{0, 0.5F}, center{0.5F, 0.5F}, right{1, 0.5F};
inline constexpr vec2 bottom_left{0, 1}, bottom{0.5F, 1}, bottom_right{1, 1};
}  // namespace align

struct TextStyle {
  float size = 16;  // of the em; a line is 1.25 times as high
  Color color = white;
  vec2 align = align::top_left;
  bool bold = false;
  float outline = 0;  // thickness
  Color outline_color = black;
  float wrap = 0;         // above 0, lines break to fit this width
  std::string_view font;  // an installed family, or a font file in the game's assets, such as "fonts/title.ttf"
};

enum class Filter {
  linear,   // smooth
  nearest,  // hard texels; for pixel art at whole zooms. It alone shimmers when art is drawn small
  crisp,    // hard texels of even size at any zoom
};

// What happens to a layer or a frame after it is drawn: the glow, then the shader.
struct Effect {
  float glow = 0;                 // strength; 1 adds as much light as it spreads
  float glow_radius = 16;         // view units
  float glow_threshold = 0;       // 0 to 1: only what is brighter glows
  std::string_view shader;        // "wave" is shaders/wave.frag in the game's folder
  std::array<float, 4> values{};  // the shader's `values`
};

struct LayerStyle {
  bool y_sort = false;  // what is lower is drawn later, across all pools and calls; ties keep their order
  Effect effect;
};

// Something drawn earlier, which a canvas can show: from Canvas::offscreen or gl::Target::picture.
struct Picture {
  std::uint32_t id = 0;
  ivec2 size{0};
};

struct OffscreenStyle {
  ivec2 size{256, 256};  // pixels, which are also its view units
  bool keep = false;     // draws over what it held before, as for trails and decals
};

}  // namespace salvo
