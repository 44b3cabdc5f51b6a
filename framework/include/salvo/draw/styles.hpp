// The options of Canvas's calls. Give only what differs from the default: {.rotation = 90, .tint = red}.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <salvo/core/color.hpp>
#include <salvo/core/math.hpp>
#include <span>
#include <string_view>

namespace salvo {

namespace detail {
class WallsBase;  // stands for Walls, a name that a game which does not include them may have for its own
}

// A factor for each axis, or one for both.
struct Stretch {
  float x, y;

  constexpr Stretch(float both = 1) : x(both), y(both) {}
  constexpr Stretch(float across, float down) : x(across), y(down) {}
  constexpr Stretch(vec2 factors) : x(factors.x), y(factors.y) {}
};

// One value, or up to 8 that are evenly spaced and blended between: {1, 2, 0} doubles by the middle, and ends at 0.
template <class T>
struct Keyframes {
  static constexpr std::size_t most = 8;

  std::array<T, most> values{};
  std::size_t count = 0;  // more than `most` is an Error when it is drawn

  constexpr Keyframes() = default;
  constexpr Keyframes(T only) : values{only}, count(1) {}
  constexpr Keyframes(std::initializer_list<T> list) : Keyframes(std::span(list.begin(), list.size())) {}
  constexpr Keyframes(std::span<const T> list) : count(list.size()) {
    for (std::size_t i = 0; i < count && i < most; ++i) values[i] = list[i];
  }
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
  vec2 offset{0};                    // as for shadows
  float flash = 0.75F;               // how white the Flash column makes an entity
  Keyframes<Color> tint_over_life;   // from the start of an entity's clip to the end of its life
  Keyframes<float> scale_over_life;  // likewise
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

struct StripStyle {
  Keyframes<float> width = 8;      // from the first point to the last
  Keyframes<Color> color = white;  // likewise
  bool additive = false;
  float softness = 1;         // without a clip: 1 fades from the middle line out to the edges, and 0 is solid
  float core = 0;             // without a clip: how white the middle line is, 0 to 1, as for a laser
  bool closed = false;        // joins the last point to the first
  std::string_view clip;      // laid along it, with its left side at the first point; without one, the ends are round
  float repeat = 0;           // above 0, the clip repeats at this length; otherwise it is stretched from end to end
  float scroll = 0;           // moves a repeating clip this far towards the last point
  std::uint32_t started = 0;  // the world tick at which the clip began
  std::span<const float> widths;  // if given, a factor of `width` for each point
  std::span<const Color> colors;  // if given, a tint of `color` for each point
};

// Applies on top of the pool's Tint and Radius.
struct LaserStyle {
  std::string_view clip;  // laid along each, facing right; by default a glow round a white core
  Color tint = white;
  float width = 1;   // times the usual, in which the bright part is what hits
  float repeat = 0;  // above 0, the clip repeats every so many pixels
  float scroll = 0;  // pixels a second, outwards
  float core = 1;    // how bright the default look's white core is; 0 for plain trails
  bool additive = true;
};

struct TriangleCorner {
  vec2 position{0};
  Color color = white;
  vec2 uv{0};  // in the clip's untrimmed frame: (0, 0) is the top left, (1, 1) the bottom right
};

struct TriangleStyle {
  std::string_view clip;  // without one, only the corners' colours show
  bool additive = false;
  std::uint32_t started = 0;  // the world tick at which the clip began
};

// Applies on top of the pool's own Scale and Tint columns.
struct NumberStyle {
  float size = 16;  // of the em
  Color color = white;
  float outline = 1.5F;  // thickness; it is black
  bool bold = true;
  std::string_view font;            // as in TextStyle
  std::string_view prefix, suffix;  // such as "+" and " XP"
  Keyframes<Color> tint_over_life;  // as in PoolStyle
  Keyframes<float> scale_over_life;
};

struct DarknessStyle {
  Color ambient = Color::rgb(0x202028);      // the light that is everywhere; white is broad day
  const detail::WallsBase* walls = nullptr;  // the address of a Walls, whose solid cells then cast shadows
};

// For a pool, it applies on top of the Scale and Tint columns.
struct LightStyle {
  float radius = 100;               // at which it has faded to nothing
  Color color = white;              // at its centre; alpha dims it
  bool shadows = true;              // whether the walls stop it
  Keyframes<Color> tint_over_life;  // for a pool, as in PoolStyle
  Keyframes<float> scale_over_life;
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
