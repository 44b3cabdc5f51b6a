// A canvas's single sprites, backgrounds and pictures.
#include <algorithm>
#include <glm/common.hpp>

#include "draw/canvas_state.hpp"
#include "draw/record.hpp"

namespace salvo {
namespace {

constexpr double most_tiles = 1 << 22;
constexpr std::uint32_t longest_listed_ticks = 4096;  // a single sprite of a longer clip gets no Timeline

vec2 signed_scale(const SpriteStyle& style) {
  return {style.flip_x ? -style.scale.x : style.scale.x, style.flip_y ? -style.scale.y : style.scale.y};
}

inline void add_sprite(Stage& stage, const Catalog::Shown& shown, vec2 position, vec2 scale, const SpriteStyle& style,
                       float depth) {
  if (!stage.sees(position, vec2(shown.radius * std::max(std::abs(scale.x), std::abs(scale.y))))) return;
  Record record = make_record(position, shown.cell, scale, style.tint);
  unsigned features = std::bit_cast<std::uint32_t>(style.tint) != ~0U ? unsigned{Batch::tinted} : 0;
  if (style.rotation != 0 || stage.turned()) {
    set_angle(record, angle_code(style.rotation));
    features |= shown.boxed ? Batch::boxed : Batch::turned;
  }
  if (style.additive) {
    record.scale_y |= Record::additive;
    features |= Batch::tinted;
  }
  if (style.flash > 0) {
    record.scale_x |= fraction_code(style.flash, 8);
    features |= Batch::flashing;
  }
  stage.layer().add(record, features, depth);
}

// The tiles along one axis that reach into the visible part.
struct Row {
  double first, count;
};

Row tiles_across(double from, double to, double origin, double size, bool repeat) {
  if (!repeat) return {origin, 1};
  const double first = origin + std::floor((from - origin) / size) * size;
  return {first, std::ceil((to - first) / size)};
}

}  // namespace

void Canvas::frame(FrameId id, vec2 position, const SpriteStyle& style) {
  Stage& stage = state_->drawing();
  const vec2 scale = signed_scale(style);
  const bool boxable = (style.rotation != 0 || stage.turned()) && std::abs(scale.x) == std::abs(scale.y);
  const Catalog::Shown& shown = state_->catalog.frame(id, boxable ? stage.boxing() : Boxing::none);
  const float depth = position.y;
  if (style.pivot) {
    const AtlasFrame& source = state_->art.atlas()[id];
    position += rotated((source.pivot - *style.pivot * source.size) * scale, style.rotation);
  }
  add_sprite(stage, shown, position, scale, style, depth);
}

void Canvas::styled_sprite(ClipId clip, vec2 position, const SpriteStyle& style) {
  const Art& art = state_->art;
  if (clip >= art.clip_count()) fail("there is no clip {}; take ids from Canvas::clip", clip);
  frame(art.frame(clip, state_->age(style.started)), position, style);
}

// The usual case makes no call and needs no radius: a clip seen before, with its pivot in sight.
void Canvas::plain_sprite(ClipId clip, vec2 position, float scale, float rotation, Color tint, bool additive,
                          std::uint32_t started) {
  Stage* const stage = state_->stage;
  if (stage && stage->layer().has_room() && stage->sees(position)) [[likely]] {
    const std::uint32_t angle = angle_code(rotation) & ((1U << angle_bits) - 1);
    const bool turned = angle != 0 || stage->turned();
    if (const Catalog::Timeline* line = state_->catalog.known_timeline(clip, turned ? stage->boxing() : Boxing::none)) {
      Record record = make_record(position, line->cell(state_->age(started)), vec2(scale), tint);
      set_angle(record, angle);
      record.scale_y |= additive ? Record::additive : 0;
      const bool tinted = additive || std::bit_cast<std::uint32_t>(tint) != ~0U;
      return stage->layer().add(record, (tinted ? unsigned{Batch::tinted} : 0) | (turned ? line->turning : 0), 0);
    }
  }
  unusual_sprite(clip, position, scale, rotation, tint, additive, started);
}

[[gnu::noinline]] void Canvas::unusual_sprite(ClipId clip, vec2 position, float scale, float rotation, Color tint,
                                              bool additive, std::uint32_t started) {
  styled_sprite(clip, position,
                {.scale = scale, .rotation = rotation, .tint = tint, .additive = additive, .started = started});
  const Stage& stage = state_->drawing();
  if (art().timing(clip).period <= longest_listed_ticks) {
    state_->catalog.timeline(clip, rotation != 0 || stage.turned() ? stage.boxing() : Boxing::none);
  }
}

void Canvas::sprite(std::string_view clip, vec2 position, const SpriteStyle& style) {
  sprite(state_->art.clip(clip), position, style);
}

void Canvas::sprite(const Animation& animation, vec2 position, const SpriteStyle& style) {
  frame(state_->art.frame(clip(animation.clip), state_->age(animation.started)), position, style);
}

ClipId Canvas::clip(std::string_view name) const { return state_->art.clip(name); }
vec2 Canvas::size(std::string_view clip) const { return art().atlas()[art().frame(art().clip(clip), 0)].size; }
bool Canvas::finished(const Animation& animation) const { return finished(animation.clip, animation.started); }

bool Canvas::finished(std::string_view clip, std::uint32_t started) const {
  return art().finished(art().clip(clip), state_->age(started));
}

void Canvas::background(std::string_view clip, const BackgroundStyle& style) {
  Stage& stage = state_->drawing();
  const FrameId id = art().frame(art().clip(clip), now());
  const AtlasFrame& source = art().atlas()[id];
  const vec2 scale{style.scale.x, style.scale.y}, tile = source.size * scale;
  if (!has_area(tile)) fail("the background '{}' needs a scale above 0", clip);

  const vec2 wanted = style.offset + (stage.layer_camera().center - view().center()) * (1 - style.parallax);
  // With few bits in the origin, sums are exact and neighbours share their edges.
  const float grain = std::exp2(std::floor(std::log2(pixel() / 16)));
  const vec2 origin = glm::round(wanted / grain) * grain;
  const vec2 min = stage.visible().min() - pixel(), max = stage.visible().max() + pixel();
  const Row across = tiles_across(min.x, max.x, origin.x, tile.x, style.repeat_x);
  const Row down = tiles_across(min.y, max.y, origin.y, tile.y, style.repeat_y);
  if (across.count * down.count > most_tiles) fail("the background '{}' would need over {} tiles", clip, most_tiles);

  // In a batch of their own, these many pixels get the cheapest shader. A sorted layer must stay whole.
  if (!stage.layer().sorts()) stage.layer().close();
  const Catalog::Shown shown = state_->catalog.frame(id, Boxing::none);
  const SpriteStyle look{.tint = style.tint, .additive = style.additive};
  for (int row = 0; row < down.count; ++row) {
    for (int column = 0; column < across.count; ++column) {
      const vec2 corner(across.first + column * double{tile.x}, down.first + row * double{tile.y});
      add_sprite(stage, shown, corner + source.pivot * scale, scale, look, -forever);
    }
  }
  if (!stage.layer().sorts()) stage.layer().close();
}

void Canvas::picture(Picture source, Rect area, const SpriteStyle& style) {
  Stage& stage = state_->drawing();
  if (source.id == 0) fail("this Picture has not been drawn; take one from offscreen() or from a target");
  if (source.id == stage.setup().pass.picture) fail("an offscreen picture cannot be drawn into itself");
  stage.set_picture(source.id);
  add_sprite(stage, {Catalog::picture_cell, 0.71F}, area.center(), area.size() * signed_scale(style), style,
             area.center().y);
  stage.set_picture(0);
}

}  // namespace salvo
