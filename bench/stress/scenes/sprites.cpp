// The scenes in which nothing collides: sprites, fill, churn, mixed and text.
#include <fmt/format.h>

#include <salvo/draw/canvas.hpp>
#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/pool.hpp>

#include "scenes/prepared_scene.hpp"

namespace salvo::bench {
namespace {

constexpr Range speeds{30, 150};
constexpr float spin_rate = 120;

int option(const Job& job, const std::string& key) { return static_cast<int>(job.options.at(key)); }

std::vector<std::string> names_of(std::span<const Look> looks) {
  std::vector<std::string> names(looks.size());
  std::ranges::transform(looks, names.begin(), &Look::name);
  return names;
}

// Spawns or kills until the pool holds `count`. Each newcomer takes any of the clips, so that neighbours differ.
template <class P>
void keep(P& pool, std::int64_t count, std::span<const std::string> clips, Rect field, Random& random) {
  const std::int64_t missing = count - static_cast<std::int64_t>(pool.size());
  if (missing <= 0) {
    std::int64_t surplus = -missing;
    if (surplus > 0) pool.all().where([&](const auto& /*entity*/) { return surplus-- > 0; }).kill();
    return;
  }
  std::vector<std::uint16_t> indices(clips.size());
  std::ranges::transform(clips, indices.begin(), [&](const std::string& clip) { return pool.clip_index(clip); });
  for (const auto entity : pool.spawn(missing, random, {.area = field, .speed = speeds, .clip_offset = {0, 1}})) {
    entity.template at<Clip>() = indices[random.next() % indices.size()];
    if constexpr (P::template has<Rotation>) entity.template at<Rotation>() = random.uniform(0, 360);
    if constexpr (P::template has<Tint>) entity.template at<Tint>() = hue(random.uniform());
  }
}

template <class P>
void move_within(P& pool, Rect field) {
  bounce(pool, field);
  if constexpr (P::template has<Rotation>) spin(pool, spin_rate);
  pool.advance();
}

struct SpriteSettings : SceneSettings {
  std::vector<std::string> clips;
  bool y_sort = false;
};

template <class... Columns>
struct Sprites {
  using Settings = SpriteSettings;
  Pool<Columns...> sprites;

  void fields(auto& f) { f("sprites", sprites); }
  void tick(Tick& t, const Settings& s) {
    keep(sprites, s.count, s.clips, t.field, t.random);
    move_within(sprites, t.field);
  }
  void show(const auto& visit, const Settings& s) const { visit(ShownPool{.pool = &sprites, .y_sort = s.y_sort}); }
};

// Lives are spread evenly about their mean, so the same share dies in every tick.
struct Churn {
  struct Settings : SpriteSettings {
    float mean_ticks = 1;
  };
  Pool<> sparks{{.margin = 0, .limit = SceneSettings::most_slots}};

  void fields(auto& f) { f("sparks", sparks); }
  void tick(Tick& t, const Settings& s) {
    sparks.advance(t.field);
    const std::int64_t missing = s.count - static_cast<std::int64_t>(sparks.size());
    const Range life{0.5F * tick_seconds, (2 * s.mean_ticks - 0.5F) * tick_seconds};
    const auto parts = static_cast<std::int64_t>(s.clips.size());
    for (std::int64_t part = 0; part < parts; ++part) {
      sparks.spawn((missing + part) / parts, t.random,
                   {.area = t.field, .speed = speeds, .life = life, .clip = s.clips[part]});
    }
  }
  void show(const auto& visit, const Settings& /*s*/) const { visit(ShownPool{.pool = &sparks}); }
};

// Tinted things on the ground, then two pools sorted together, one of which adds light, then more light on top.
struct Mixed {
  using Settings = SpriteSettings;
  Pool<Tint> ground;
  Pool<> walkers;
  Pool<Rotation> spinners;
  Pool<Tint> lights;

  void fields(auto& f) {
    f("ground", ground);
    f("walkers", walkers);
    f("spinners", spinners);
    f("lights", lights);
  }
  void tick(Tick& t, const Settings& s) {
    const auto step = [&](auto& pool, int count) {
      keep(pool, count, s.clips, t.field, t.random);
      move_within(pool, t.field);
    };
    step(ground, s.count / 4);
    step(walkers, s.count - s.count / 4 - s.count / 10 - s.count / 50);
    step(spinners, s.count / 10);
    step(lights, s.count / 50);
  }
  void show(const auto& visit, const Settings& /*s*/) const {
    visit(ShownPool{.pool = &ground});
    visit(ShownPool{.pool = &walkers, .layer = 1, .y_sort = true});
    visit(ShownPool{.pool = &spinners, .layer = 1, .y_sort = true, .additive = true});
    visit(ShownPool{.pool = &lights, .layer = 2, .additive = true});
  }
};

// Labels like damage numbers, whose text changes in every tick. The count is of glyphs.
struct Labels {
  static constexpr int glyphs_each = 5;
  struct Settings : SceneSettings {
    float size = 0;
    bool chinese = false;
    Rect field;  // where a label's centre can be with all of it in view
  };
  Pool<Tint> labels;

  void fields(auto& f) { f("labels", labels); }
  void tick(Tick& t, const Settings& s) {
    keep(labels, (s.count + glyphs_each - 1) / glyphs_each, std::array{std::string()}, s.field, t.random);
    move_within(labels, s.field);
  }
};

void draw(const Labels& game, Canvas& canvas, const Labels::Settings& s) {
  const std::string_view digits = s.chinese ? "零一二三四五六七八九" : "0123456789";
  const std::size_t bytes = digits.size() / 10;
  int glyphs_left = s.count;
  std::string text;
  for (const auto label : game.labels) {
    text.clear();
    std::uint32_t number = label.slot() * 7919 + canvas.now();
    for (int glyph = 0; glyph < Labels::glyphs_each && glyphs_left > 0; ++glyph, --glyphs_left, number /= 10) {
      text += digits.substr(number % 10 * bytes, bytes);
    }
    canvas.text(label.position(), text, {.size = s.size, .color = label.get<Tint>(), .align = align::center});
  }
}

PreparedScene prepare_discs(const Job& job, ivec2 size, float opacity) {
  std::vector<Look> looks = discs(option(job, "size"), opacity);
  const SpriteSettings settings{
      {job.count, size, option(job, "linear") != 0}, names_of(looks), option(job, "sort") != 0};
  const bool rotate = option(job, "rotate") != 0, tint = option(job, "tint") != 0;
  PreparedScene prepared = rotate && tint ? prepare_game<Sprites<Rotation, Tint>>(job, settings)
                           : rotate       ? prepare_game<Sprites<Rotation>>(job, settings)
                           : tint         ? prepare_game<Sprites<Tint>>(job, settings)
                                          : prepare_game<Sprites<>>(job, settings);
  prepared.looks = std::move(looks);
  return prepared;
}

}  // namespace

PreparedScene prepare_sprites(const Job& job, ivec2 size) { return prepare_discs(job, size, 1); }

PreparedScene prepare_fill(const Job& job, ivec2 size) { return prepare_discs(job, size, 0.5F); }

PreparedScene prepare_churn(const Job& job, ivec2 size) {
  std::vector<Look> looks = discs(option(job, "size"));
  const float mean_ticks = 100 / static_cast<float>(option(job, "percent"));
  PreparedScene prepared = prepare_game<Churn>(job, {{{job.count, size}, names_of(looks)}, mean_ticks});
  prepared.looks = std::move(looks);
  prepared.settling_ticks = static_cast<int>(4 * mean_ticks);
  return prepared;
}

PreparedScene prepare_mixed(const Job& job, ivec2 size) {
  const int textures = option(job, "textures"), largest = option(job, "size");
  std::vector<Look> looks;
  looks.reserve(textures);
  for (int index = 0; index < textures; ++index) {
    const Color color = hue(static_cast<float>(index) / static_cast<float>(textures));
    looks.push_back(star(fmt::format("star{}", index), largest - index % (largest / 2), color, 3 + index % 5));
  }
  PreparedScene prepared = prepare_game<Mixed>(job, {{job.count, size, true}, names_of(looks)});
  prepared.looks = std::move(looks);
  prepared.atlas.page_size = option(job, "page");
  return prepared;
}

PreparedScene prepare_text(const Job& job, ivec2 size) {
  const auto em = static_cast<float>(option(job, "size"));
  const vec2 room = vec2(size) - vec2(Labels::glyphs_each * em, 1.25F * em);
  const bool fits = std::min(room.x, room.y) >= 2 * speeds.max * tick_seconds;
  const Rect field = Rect::around(vec2(size) / 2.0F, fits ? room : vec2(size));
  PreparedScene prepared = prepare_game<Labels>(job, {{job.count, size}, em, option(job, "chinese") != 0, field});
  if (fits) prepared.sprites = job.count;
  return prepared;
}

}  // namespace salvo::bench
