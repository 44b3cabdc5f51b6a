// The scene `patterns`: turrets fire rings whose bullets brake, wait, aim and wind, and a hero grazes them.
#include <salvo/draw/barrage.hpp>

#include "scenes/prepared_scene.hpp"

namespace salvo::bench {
namespace {

// A turret keeps a thousand bullets alive.
constexpr int turret_bullets = 1000, life_ticks = 4 * ticks_per_second;

const PatternFile& turret_file() {
  static const PatternFile file = PatternFile::parse(R"toml(
    bullets = { calm = { clip = "disc0", radius = 1 }, angry = { clip = "disc1", radius = 1 } }
    [patterns.turret]
    with = { scripted = 0.5, bullets = 25 }
    steps = [{ wait = "rand / 10" }, { repeat = "forever", every = 0.1, do = [
      { let = { own = "floor(bullets * scripted + rand)", turn = "heading + 7 * i" } },
      { fire = "calm", ring = "bullets - own", angle = "turn", speed = 60, life = 4 },
      { fire = "calm", ring = "own", angle = "-turn", speed = 150, life = 4, then = [
        { speed = 0, over = 0.8, ease = "out", wait = "rand(0.8, 1.2)" },
        { become = "angry", angle = "aim + rand(-40, 40)" },
        { speed = 90, over = 0.5 },
        { repeat = "forever", every = 0.4, curve = "120 * (i % 2) - 60" },
      ] },
    ] }]
  )toml",
                                                     "turret.toml");
  return file;
}

struct TurretSettings : SceneSettings {
  double scripted = 0;
};

struct Turrets {
  using Settings = TurretSettings;

  Barrage barrage{{.limit = Settings::most_slots}};
  int started_for = 0;

  void fields(auto& f) {
    f("barrage", barrage);
    f("started_for", started_for);
  }

  void tick(Tick& t, const Settings& s) {
    if (std::exchange(started_for, s.count) != s.count) {
      barrage.stop_all();
      for (int left = s.count; left > 0; left -= turret_bullets) {
        const vec2 position = t.random.point(t.field.grown(-t.field.height / 5));
        const float angle = t.random.uniform(0, 360);
        barrage.start(
            turret_file(), "turret",
            {position, angle, {{"scripted", s.scripted}, {"bullets", std::min(left, turret_bullets) / 40.0}}});
      }
    }
    const Shape hero{t.field.center() + direction(t.seconds() * 40) * (t.field.height / 3), 2};
    t.score += barrage.graze(hero, 20);
    t.score += barrage.hits(hero) ? 1 : 0;
    barrage.advance({.target = hero.center}, t.random);
  }
};

void draw(const Turrets& game, Canvas& canvas, const TurretSettings& s) {
  set_filter(s.linear, canvas);
  draw_barrage(canvas, game.barrage);
}

}  // namespace

PreparedScene prepare_patterns(const Job& job, ivec2 size) {
  PreparedScene prepared =
      prepare_game<Turrets>(job, {{job.count, size}, static_cast<double>(job.options.at("percent")) / 100});
  prepared.looks = discs(static_cast<int>(job.options.at("size")));
  prepared.settling_ticks = life_ticks + ticks_per_second / 2;
  return prepared;
}

}  // namespace salvo::bench
