// The order of a tick, and the player.
#include <algorithm>
#include <salvo/core/profile.hpp>

#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

void Horde::start(Tick& t, const Settings& s) {
  player.corner.teleport((s.arena - Player::size) / 2.0F);
  player.animation.play("creatures/witch_idle", t.now);
  player.ranks = s.player.ranks;
  player.health = player.full_health(s);
}

void Horde::tick(Tick& t, const Settings& s) {
  t.cues.music("theme");
  t.clock_held = !offer.cards.empty();
  if (t.clock_held) return choose(t, s);

  walk(t, s);
  spawn_enemies(t, s);
  steer_enemies(t, s);
  cast_bolts(t, s);
  swing_blades(t, s);
  call_lightning(t, s);
  spread_nova(t, s);
  collect(t, s);
  suffer(t, s);
  move_everything(s);
  t.finished = player.health <= 0;
  if (!t.finished) level_up(t, s);
}

void Horde::walk(Tick& t, const Settings& s) {
  const vec2 stick = t.input.move();
  const Rect room{0, 0, s.arena.x - Player::size.x, s.arena.y - Player::size.y};
  player.corner.set(room.clamp(player.corner.get() + stick * player.speed(s) * tick_seconds), t.now);
  player.animation.play(stick == vec2(0) ? "creatures/witch_idle" : "creatures/witch_run", t.now);
  if (stick.x != 0) player.faces_left = stick.x < 0;
}

// Only the worst of the monsters that touch the player hurts.
void Horde::suffer(Tick& t, const Settings& s) {
  if (s.player.invulnerable || t.now < player.shielded_until) return;
  float worst = 0;
  const Shape body{.center = player.center(), .box = s.player.hit_box, .moved = player.corner.moved()};
  collide(enemies, body, [&](auto enemy) { worst = std::max(worst, s.enemies.kinds[enemy.kind()].damage); });
  if (worst == 0) return;
  player.health = std::max(0.0F, player.health - worst);
  player.shielded_until = t.now + to_ticks(s.player.shield_seconds);
  t.cues.sound("hurt");
  t.cues.shake(5);
}

void Horde::move_everything(const Settings& s) {
  const Zone zone("move");
  for (AnyPool* pool : std::initializer_list<AnyPool*>{&enemies, &orbiters, &gems, &hearts, &effects}) pool->advance();
  shots.advance({0, 0, s.arena.x, s.arena.y});
  const auto gone_once_below = [&](const EnemyKind& kind) {
    return s.enemies.entry == Entry::top || kind.behaviour == Behaviour::fall;
  };
  if (std::ranges::none_of(s.enemies.kinds, gone_once_below)) return;
  const auto below = [bottom = s.arena.y](float y, vec2 box) { return y - box.y / 2 > bottom; };
  for (const auto enemy : enemies.select<Y, Box>(below)) {
    if (gone_once_below(s.enemies.kinds[enemy.kind()])) enemy.kill();
  }
}

Rect sight(vec2 player, const Settings& s) {
  const vec2 size = s.view / s.zoom;
  const vec2 slack{std::max(0.0F, s.arena.x - size.x), std::max(0.0F, s.arena.y - size.y)};
  return Rect::around(Rect::around(s.arena / 2.0F, slack).clamp(player), size);
}

Rules rules() {
  return define<Horde>({.id = "horde",
                        .title = "Horde",
                        .rules_version = 2,
                        .actions = {"left", "right", "up", "down"},
                        .presets = {{"classic", classic()}, {"swarm", swarm()}}});
}

}  // namespace horde
