// Everything that a game draws with. Later calls cover earlier ones, within a layer. Batching is automatic.
// Each frame starts black, on layer 0, with linear filtering and a camera under which world and view units agree.
#pragma once

#include <functional>
#include <memory>
#include <salvo/assets/art.hpp>
#include <salvo/assets/messages.hpp>
#include <salvo/core/format.hpp>
#include <salvo/detail/drawn_pool.hpp>
#include <salvo/detail/function_ref.hpp>
#include <salvo/draw/camera.hpp>
#include <salvo/draw/styles.hpp>
#include <salvo/sim/selection.hpp>
#include <salvo/sim/tick.hpp>
#include <span>
#include <type_traits>

namespace salvo {

class Backend;

// What a frame shows, and where.
struct FrameInfo {
  vec2 view{0};           // the game's size; 0 is one unit a pixel
  std::uint32_t now = 0;  // the world's clock
  float alpha = 1;        // how far through the last tick to draw, 0 to 1
  float shake = 0;        // view units
  const Messages* messages = nullptr;
  std::optional<PixelRect> area;  // the pixels to fit the view into; all by default. The rest is black
  bool cull = true;               // leaves out what is out of sight
  bool names_only = false;        // looks up the clips that are named, and draws no pools, text or named sprites
  const std::function<ClipId(std::string_view)>* find_clip = nullptr;  // in place of Art::clip
};

class Canvas {
 public:
  static constexpr int last_layer = 1000;  // layers are from -1000 to 1000

  // `art` must outlive the canvas. `files` holds the game's shaders and font files.
  explicit Canvas(const Art& art, AssetFiles files = {});
  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  // Sprites. A position is where the pivot goes.
  void sprite(std::string_view clip, vec2 position, const SpriteStyle& style = {});
  void sprite(ClipId clip, vec2 position, const SpriteStyle& style = {});  // saves looking the name up
  void sprite(const Animation& animation, vec2 position, const SpriteStyle& style = {});
  void frame(FrameId id, vec2 position, const SpriteStyle& style = {});       // one frame of the atlas
  void pool(View entities, const PoolStyle& style = {});                      // a pool or a selection, in one pass
  void background(std::string_view clip, const BackgroundStyle& style = {});  // tiles that fill the view

  ClipId clip(std::string_view name) const;
  vec2 size(std::string_view clip) const;  // of its first frame, untrimmed
  bool finished(const Animation& animation) const;
  bool finished(std::string_view clip, std::uint32_t started) const;

  // Shapes.
  void clear(Color color);  // the colour beneath all layers
  void rect(Rect area, Color color, const ShapeStyle& style = {});
  void circle(vec2 center, float radius, Color color, const ShapeStyle& style = {});
  void line(vec2 from, vec2 to, Color color, float thickness = 1, const ShapeStyle& style = {});
  // A slice of a disc, `sweep` degrees clockwise from `start`. With an outline, it is a part of a ring that thick.
  void arc(vec2 center, float radius, float start, float sweep, Color color, const ShapeStyle& style = {});
  // Up to 16,384 points, either way round. It may be concave, but its edges must not cross.
  void polygon(std::span<const vec2> points, Color color, const ShapeStyle& style = {});
  void polygon(std::initializer_list<vec2> points, Color color, const ShapeStyle& style = {}) {
    polygon(std::span(points.begin(), points.size()), color, style);
  }
  void bar(Rect area, float fraction, Color fill = BarStyle{}.fill, Color back = black);
  void health_bars(View entities, const BarStyle& style = {});  // from Health and MaxHealth

  // A band through the points, for lasers and trails.
  void strip(std::span<const vec2> points, const StripStyle& style = {});
  void strip(std::initializer_list<vec2> points, const StripStyle& style = {}) {
    strip(std::span(points.begin(), points.size()), style);
  }
  void lasers(View entities, const LaserStyle& style = {});   // those that have a Beam, with their warning lines
  void trails(View stretches, const LaserStyle& style = {});  // a Trails pool: curved lasers
  // Three corners for each. Their edges are hard, so that neighbours meet exactly.
  void triangles(std::span<const TriangleCorner> corners, const TriangleStyle& style = {});

  // Darkens all that is beneath it, except where `body` puts light, with these calls or by drawing additively.
  void darkness(const DarknessStyle& style, FunctionRef<void()> body);
  void light(vec2 position, const LightStyle& style = {});
  void lights(View entities, const LightStyle& style = {});  // one at each entity

  // UTF-8 text, with '\n' between lines. It is a format string only when arguments follow it.
  void text(vec2 position, std::string_view utf8, const TextStyle& style = {});
  template <class First, class... Rest>
    requires(!std::is_same_v<First, TextStyle>)
  void text(vec2 position, fmt::format_string<const First&, const Rest&...> format, const First& first,
            const Rest&... rest) {
    formatted(position, {}, detail::format_text(format), fmt::make_format_args(first, rest...));
  }
  template <class... Args>
  void text(vec2 position, const TextStyle& style, fmt::format_string<const Args&...> format, const Args&... values) {
    formatted(position, style, detail::format_text(format), fmt::make_format_args(values...));
  }
  // Each entity's value in a float column, rounded and centred on it, as in numbers(hits, column<Damage>).
  void numbers(View entities, const ColumnType& values, const NumberStyle& style = {});
  vec2 measure(std::string_view utf8, const TextStyle& style = {});
  const Messages& messages() const;  // text(position, messages()("score", 12)) is in the player's language

  // These hold for the calls that follow. A layer keeps its style for the frame.
  void layer(int order);  // of the world; higher covers lower
  void layer(int order, const LayerStyle& style);
  void hud(int order = 0);  // a layer in view units, above the world, which neither camera nor shake moves
  void hud(int order, const LayerStyle& style);
  void camera(const Camera& next);
  void filter(Filter next);
  void snap(bool on);  // puts sprites on whole pixels, so that none wobbles as the camera passes or follows it

  // Effects on everything beneath the HUD, and on the whole frame.
  void world_effect(const Effect& effect);
  void frame_effect(const Effect& effect);

  // Runs `body` with this canvas drawing into the transparent picture called `name`, as into a frame of its own.
  Picture offscreen(std::string_view name, const OffscreenStyle& style, FunctionRef<void()> body);
  void picture(Picture source, Rect area, const SpriteStyle& style = {});  // turns and scales about its centre

  // The frame being drawn, or else the last one.
  Rect view() const;     // from (0, 0), in view units
  Rect visible() const;  // what the camera can see of the world
  const Camera& camera() const;
  vec2 to_world(vec2 point) const { return camera().to_world(point, view().size()); }
  vec2 to_view(vec2 world) const { return camera().to_view(world, view().size()); }
  float pixel() const;  // the size of a pixel, in the current layer's units
  std::uint32_t now() const;
  float alpha() const;
  float seconds() const;  // the world's clock, smooth between ticks
  template <class T>
  T blend(const Smooth<T>& value) const {
    return value.at(now(), alpha());
  }
  std::span<const DrawnPool> pools() const;  // in the order of their calls, for picking
  const Art& art() const;

  // Runs `body`, which draws on this canvas, and hands the result to `backend` for a surface of `pixels`.
  // Games leave this to salvo::run; other programs call gl::Renderer::draw.
  void render(Backend& backend, ivec2 pixels, const FrameInfo& info, FunctionRef<void()> body);

  struct State;  // for Salvo's own drawing functions
  State& internals() { return *state_; }

 private:
  void plain_sprite(ClipId clip, vec2 position, float scale, float rotation, Color tint, bool additive,
                    std::uint32_t started);
  void unusual_sprite(ClipId clip, vec2 position, float scale, float rotation, Color tint, bool additive,
                      std::uint32_t started);
  void styled_sprite(ClipId clip, vec2 position, const SpriteStyle& style);
  void formatted(vec2 position, const TextStyle& style, fmt::string_view format, fmt::format_args values);

  std::unique_ptr<State> state_;
};

// Inline, so that the options which a call leaves at their defaults cost nothing.
inline void Canvas::sprite(ClipId clip, vec2 position, const SpriteStyle& style) {
  if (style.scale.x != style.scale.y || style.flip_x || style.flip_y || style.flash > 0 || style.pivot) {
    return styled_sprite(clip, position, SpriteStyle(style));
  }
  plain_sprite(clip, position, style.scale.x, style.rotation, style.tint, style.additive, style.started);
}

}  // namespace salvo
