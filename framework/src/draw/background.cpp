// Backgrounds. Their tiles are laid out in pixels about the view, in doubles, so that neighbours get the very same
// edges however far the camera has gone.
#include <algorithm>

#include "draw/canvas_state.hpp"
#include "draw/record.hpp"

namespace salvo {
namespace {

constexpr double smallest_tile = 8;  // pixels; smaller ones are drawn several to a quad
constexpr int small_tiles_a_quad = 16;
constexpr double finest_grain = 1.0 / 16;

// One axis of a background, in pixels.
struct Tiling {
  double origin, size;  // of one tile
  double from, to;      // what is in sight
  bool repeat;
  int level = 0, repeats = 1;  // what one quad shows

  void choose_detail(float texels, bool hard_texels) {
    const bool small = repeat && size < smallest_tile;
    if (small || !hard_texels) level = Mipmap::level(static_cast<float>(size / texels));
    if (!small) return;
    if (Mipmap::texels(texels, level) == 1) {  // it is the same all along, so one quad will do
      origin = from;
      size = to - from;
    } else {
      repeats = small_tiles_a_quad;
      size *= repeats;
    }
  }

  // Each distance between two of them fits a Record's scale exactly, so a quad ends just where the next begins.
  Scratch<float> edges(bool snap) const {
    const double grain = std::max(finest_grain, std::exp2(std::ceil(std::log2(size)) - 15));
    const auto rounded = [](double value, double step) { return std::round(value / step) * step; };
    const double nearest = repeat ? (from + to) / 2 + std::remainder(origin - (from + to) / 2, size) : origin;
    const double anchor = rounded(nearest, std::max(finest_grain, grain / 128));
    const double first = repeat ? std::floor((from - nearest) / size) : 0;
    const double last = repeat ? std::ceil((to - nearest) / size) : 1;
    Scratch<float> all;
    const bool in_sight = nearest + last * size > from && nearest + first * size < to;  // NaN is not
    if (!in_sight) return all;
    for (auto tile = static_cast<int>(first); tile <= static_cast<int>(last); ++tile) {
      const double exact = nearest + tile * size;
      all.push_back(static_cast<float>(snap && grain <= 1 ? std::floor(exact + BatchState::snap_bias)
                                                          : anchor + rounded(exact - anchor, grain)));
    }
    return all;
  }
};

// The corner of one tile, in the pixels of a frame that is turned as the camera is, but neither scaled nor shifted.
glm::dvec2 origin_of(const PassBuilder& builder, const BackgroundStyle& style, double scale) {
  const glm::dvec2 heading = glm::dvec2(builder.transform().axis) / scale;
  const auto turned_back = [&](glm::dvec2 v) {
    return glm::dvec2(v.x * heading.x + v.y * heading.y, v.y * heading.x - v.x * heading.y);
  };
  const glm::dvec2 with_world = turned_back(builder.transform().shift);
  const glm::dvec2 with_view = turned_back(builder.middle()) - glm::dvec2(builder.setup().view) * (scale / 2);
  return glm::dvec2(style.offset) * scale + with_view + (with_world - with_view) * double{style.parallax};
}

}  // namespace

void Canvas::background(std::string_view clip, const BackgroundStyle& style) {
  PassBuilder& builder = state_->drawing();
  if (state_->only_looks_up(clip)) return;
  const FrameId id = art().frame(this->clip(clip), now());
  const AtlasFrame& source = art().atlas()[id];
  const vec2 tile = source.size * vec2(style.scale.x, style.scale.y);
  if (!has_area(tile) || !std::isfinite(tile.x + tile.y)) fail("the background '{}' needs a scale above 0", clip);

  const vec2 axis = builder.transform().axis;
  const double scale = std::hypot(double{axis.x}, double{axis.y});
  const BatchState state{.transform = {.axis = glm::dvec2(axis) / scale},
                         .filter = builder.state().filter,
                         .blending = builder.state().blending};
  const Rect sight = builder.bounds(state.transform).grown(1);
  const glm::dvec2 origin = origin_of(builder, style, scale);
  Tiling across{origin.x, tile.x * scale, sight.x, sight.max().x, style.repeat_x};
  Tiling down{origin.y, tile.y * scale, sight.y, sight.max().y, style.repeat_y};
  across.choose_detail(source.size.x * source.density, state.filter == Filter::nearest);
  down.choose_detail(source.size.y * source.density, state.filter == Filter::nearest);
  const Scratch<float> xs = across.edges(builder.snaps()), ys = down.edges(builder.snaps());
  if (xs.empty() || ys.empty()) return;
  const std::uint32_t cell = state_->catalog.tile(id, {across.level, down.level}, {across.repeats, down.repeats});

  // In batches of their own, these many pixels get the cheapest shader.
  unsigned features = style.tint != white || style.additive ? unsigned{Batch::tinted} : 0;
  if (builder.turned()) features |= Batch::turned;
  const std::size_t columns = xs.size() - 1, tiles = columns * (ys.size() - 1);
  const std::size_t most = state_->arena.most_words() / record_words;
  for (std::size_t done = 0; done < tiles; done += most) {
    const auto count = static_cast<std::uint32_t>(std::min(most, tiles - done));
    const Arena::Room room = state_->arena.take(std::size_t{count} * record_words);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t x = (done + i) % columns, y = (done + i) / columns;
      Record record = make_record({xs[x], ys[y]}, cell, {xs[x + 1] - xs[x], ys[y + 1] - ys[y]}, style.tint);
      if (style.additive) record.scale_y |= Record::additive;
      reinterpret_cast<Record*>(room.words())[i] = record;
    }
    builder.layer().add_backdrop(
        {.state = state, .block = room.block, .first = room.first, .count = count, .features = features});
  }
}

}  // namespace salvo
