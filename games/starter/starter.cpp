// Meteors: steer with the arrow keys, shoot what falls, and do not get hit. F1 opens the overlay.
#include <salvo/salvo.hpp>

using namespace salvo;

// The whole state of the game. Whatever `fields` lists can be inspected, rewound and replayed.
struct Meteors {
  // Each of these is a key for --set and --config, and a slider in the overlay.
  struct Settings {
    float spawn_rate = 4;
    float fire_rate = 12;
    float ship_speed = 360;

    void fields(auto& f) {
      f("spawn_rate", spawn_rate, {.min = 0, .max = 1e5, .help = "meteors a second, at the start"});
      f("fire_rate", fire_rate, {.min = 0, .max = 1000, .help = "shots a second"});
      f("ship_speed", ship_speed, {.min = 0, .max = 2000, .help = "pixels a second"});
    }
  };

  Smooth<vec2> ship{{400, 520}};
  Pool<Radius, Health, Flash> meteors;
  Pool<Radius> shots;
  Pool<> sparks;
  Spawner sky, gun;

  void fields(auto& f) {
    f("ship", ship.field());
    f("meteors", meteors);
    f("shots", shots);
    f("sparks", sparks);
    f("sky", sky);
    f("gun", gun);
  }

  void tick(Tick& t, const Settings& s) {
    ship.set(t.field.clamp(ship.get() + t.input.move() * s.ship_speed * tick_seconds), t.now);

    const int falling = sky.due(s.spawn_rate * (1 + std::min(t.seconds() / 20, 20.0F)));
    meteors.spawn(falling, t.random, {.area = {0, -20, t.field.width}, .speed = {60, 180}, .angle = {75, 105}},
                  Radius{14}, Health{2});
    shots.spawn(gun.due(s.fire_rate), t.random, {.area = ship.get(), .speed = 700, .angle = {-93, -87}}, Radius{4});

    collide(shots, meteors, [&](auto shot, auto meteor) {
      shot.kill();
      if (meteor.damage(1)) t.score += 1;
    });
    collide(meteors, Shape{ship.get(), 8}, [&](auto) { t.finished = true; });
    sparks.spawn_from(meteors.removed(Cause::killed), 40, t.cosmetic, {.speed = {30, 260}, .life = {0.2F, 0.6F}});
    drag(sparks, 3);

    meteors.advance(t.field);
    shots.advance(t.field);
    sparks.advance(t.field);
  }

  // Plays for --autoplay, which is how the test plays.
  void autoplay(Controls& controls, const Settings& /*settings*/) const {
    const auto threat = nearest(meteors, ship.get());
    if (threat) controls.move({(threat->position().x - ship.get().x) / 20, 0});
  }
};

// A pool with no art is drawn as dots, 8 pixels across.
void draw(const Meteors& game, Canvas& c, const Meteors::Settings& /*settings*/, const Session& session) {
  c.clear(Color::rgb(0x14122b));
  c.pool(game.meteors, {.scale = 3.5F, .tint = Color::rgb(0xc9805a)});
  c.pool(game.sparks, {.scale = 0.5F, .tint = Color::rgb(0xffb040), .additive = true});
  c.pool(game.shots, {.tint = Color::rgb(0x52dcff)});
  c.circle(c.blend(game.ship), 12, white);
  c.text({12, 8}, {.size = 24, .bold = true}, "Score {}", session.score());
}

int main(int argc, char** argv) {
  return run<Meteors>(argc, argv, {.id = "meteors", .title = "Meteors", .actions = {"left", "right", "up", "down"}});
}
