// A small game that uses every part of the runtime.
#pragma once

#include <salvo/core/error.hpp>
#include <salvo/runtime/session.hpp>
#include <salvo/sim/pool.hpp>

namespace salvo::test {

struct Toy {
  struct Settings {
    float spawn_rate = 60;
    float speed = 120;
    int width = 400;
    int points_to_win = 1000;
    std::string clip;
    std::string sound;

    void fields(auto& f) {
      f("spawn_rate", spawn_rate, {.min = 0, .max = 1e6, .help = "drops a second", .featured = true});
      f("speed", speed, {.min = 0, .max = 1000});
      f("width", width, {.min = 100, .max = 1000, .restart = true});
      f("points_to_win", points_to_win);
      f("clip", clip);
      f("sound", sound, {.sound = true});
    }
  };

  Pool<Radius> drops{{.limit = 200'000}};
  vec2 player{0};
  vec2 aim{0};
  float owed = 0;
  std::vector<std::string> presses;

  void fields(auto& f) {
    f("drops", drops);
    f("player", player);
    f("aim", aim);
    f("owed", owed);
    f("presses", presses);
  }

  static vec2 view(const Settings& s) { return {s.width, 300}; }
  void start(Tick& t, const Settings&) { player = t.field.center(); }
  void autoplay(Controls& c, const Settings&) const { c.move({c.now() % 120 < 60 ? 0.5F : -1.0F, 0}); }

  void tick(Tick& t, const Settings& s) {
    if (s.speed == 13) fail("an unlucky speed");
    player += t.input.move() * s.speed * tick_seconds;
    aim = t.input.pointer();
    presses.insert(presses.end(), t.input.presses().begin(), t.input.presses().end());
    if (t.input.pressed("fire")) ++t.score;
    if (!s.sound.empty()) t.cues.sound(s.sound);
    t.finished = t.score >= s.points_to_win;

    owed += s.spawn_rate / ticks_per_second;
    const int due = static_cast<int>(owed);
    owed -= static_cast<float>(due);
    drops.spawn(due, t.random, {.area = {0, 0, t.field.width}, .velocity = {0, 300}, .clip = s.clip}, Radius{3});
    drops.advance(t.field);
  }
};

inline Rules toy_rules() {
  return define<Toy>(
      {.id = "toy",
       .presets = {{"dry", Toy::Settings{.spawn_rate = 0}}, {.name = "flood", .toml = "spawn_rate = 6e4"}}});
}

}  // namespace salvo::test
