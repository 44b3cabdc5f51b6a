// The scene `lasers`: turrets sweep straight lasers and fire curved ones through a crowd, which they both hit.
#include <salvo/draw/canvas.hpp>
#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/collision.hpp>
#include <salvo/sim/lasers.hpp>
#include <salvo/sim/motion.hpp>

#include "scenes/prepared_scene.hpp"

namespace salvo::bench {
namespace {

struct LaserSettings : SceneSettings {
  int beams = 0;
  float radius = 1, trail = 1;
  Path patrol;
};

struct TurnRate : Column<float> {};

struct LaserField {
  using Settings = LaserSettings;
  static constexpr int ring = 10, turrets = 4;
  static constexpr float head_life = 2;
  static constexpr std::array colors{Color::rgb(0xff3d6e), Color::rgb(0x38b6ff), Color::rgb(0xffb02e),
                                     Color::rgb(0x9a5cff), Color::rgb(0x2ee6a8)};

  Pool<Radius, Beam, Rotation, Warning, Tint, TurnRate> beams;
  Pool<Radius, Trail, Tint, Identity, TurnRate> heads;
  Trails trails;
  Pool<Radius, PathTime> crowd;
  HitMemory grazed;

  void fields(auto& f) {
    f("beams", beams);
    f("heads", heads);
    f("trails", trails);
    f("crowd", crowd);
    f("grazed", grazed);
  }

  void start(Tick& t, const Settings& s) {
    for (const auto one : crowd.spawn(200, t.random, {}, Radius{4})) {
      one[PathTime{}] = t.random.uniform(0, s.patrol.seconds());
      one.teleport(s.patrol.at(one[PathTime{}]) + t.random.point({-30, -30, 60, 60}));
    }
  }

  void fire(Tick& t, const Settings& s) {
    const auto any_color = [&] { return Tint{colors[t.random.whole(0, std::ssize(colors) - 1)]}; };
    const auto most = static_cast<std::size_t>(s.count);
    while (heads.size() < most) {
      const vec2 origin = t.random.point(t.field);
      const float life = t.random.uniform(head_life / 4, head_life), curve = t.random.uniform(-140, 140);
      const Tint color = any_color();
      for (int i = 0; i < ring && heads.size() < most; ++i) {
        heads.spawn({.position = origin, .velocity = direction(static_cast<float>(i) * 360 / ring) * 240, .life = life},
                    Radius{s.radius}, Trail{s.trail}, color, TurnRate{curve});
      }
    }
    while (std::ssize(beams) < s.beams) {
      const vec2 origin =
          t.field.center() +
          direction(360.0F / turrets * static_cast<float>(t.random.whole(1, turrets))) * (t.field.height / 3);
      const float life = t.random.uniform(1.5F, 4), angle = t.random.uniform(0, 360), rate = t.random.uniform(-40, 40);
      beams.spawn({.position = origin, .life = life}, Radius{2 * s.radius}, Beam{length(t.field.size())},
                  Rotation{angle}, Warning{0.8F}, any_color(), TurnRate{rate});
    }
  }

  void tick(Tick& t, const Settings& s) {
    fire(t, s);
    spin(beams, column<TurnRate>);
    turn(heads, column<TurnRate>);
    follow(crowd, s.patrol);
    const auto count_hit = [&](auto, auto) { ++t.score; };
    collide(beams, crowd, count_hit);
    collide(trails, crowd, count_hit);
    collide(trails, Shape{t.field.center(), 2}, [&](auto) { ++t.score; }, {.radius = 20, .memory = &grazed});
    for (AnyPool* pool : std::initializer_list<AnyPool*>{&beams, &heads, &crowd}) pool->advance();
    leave_trails(heads, trails);
  }
};

void draw(const LaserField& game, Canvas& canvas, const LaserSettings& /*s*/) {
  canvas.lasers(game.beams);
  canvas.trails(game.trails);
  canvas.pool(game.crowd);
}

}  // namespace

PreparedScene prepare_lasers(const Job& job, ivec2 size) {
  const vec2 view = size;
  LaserSettings settings{{job.count, view},
                         static_cast<int>(job.options.at("beams")),
                         static_cast<float>(job.options.at("size")) / 2,
                         static_cast<float>(job.options.at("ticks")) * tick_seconds,
                         {.end = PathEnd::loop}};
  for (const vec2 point : {vec2(0.1, 0.2), vec2(0.9, 0.8), vec2(0.9, 0.2), vec2(0.1, 0.8)})
    settings.patrol.points.push_back(point * view);
  PreparedScene prepared = prepare_game<LaserField>(job, settings);
  prepared.settling_ticks = static_cast<int>(job.options.at("ticks")) + 2 * ticks_per_second;
  return prepared;
}

}  // namespace salvo::bench
