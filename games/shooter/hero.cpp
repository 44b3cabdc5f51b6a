// What the player does, and what happens to them.
#include <salvo/core/profile.hpp>
#include <salvo/sim/behaviours.hpp>

#include "shooter/shooter.hpp"

namespace shooter {

using namespace salvo;

namespace {

constexpr float reach = 34;  // for picking things up
constexpr float magnet_range = 90;
constexpr int most_power = 5;
constexpr int medal_score = 2, graze_score = 10, pickup_score = 500;

}  // namespace

void Shooter::fly(Tick& t, const Settings& s) {
  const vec2 stick = t.input.move();
  player.focused = t.input.held("focus");
  player.follows_pointer = stick == vec2(0) && (player.follows_pointer || t.input.pointer_moved());

  const float cruise = player.follows_pointer ? s.player.pointer_speed : s.player.speed;
  const float stride = (player.focused ? s.player.focus_speed : cruise) * tick_seconds;
  const vec2 to_pointer = t.input.pointer() - player.center();
  const vec2 step = player.follows_pointer ? unit(to_pointer) * std::min(stride, length(to_pointer)) : stick * stride;

  const Rect room{0, 0, t.field.width - Player::size.x, t.field.height - Player::size.y};
  player.corner.set(room.clamp(player.corner.get() + step), t.now);
  const bool banking = std::abs(step.x) > 2.5F;
  player.banking_right = banking && step.x > 0;
  player.animation.play(banking ? "planes/hero_bank" : "planes/hero", t.now);
}

void Shooter::shoot(Tick& t, const Settings& s) {
  for (const Gun& gun : s.player.guns) {
    if (gun.power > player.power) continue;
    const auto volley = fire(gun, t.now, {.origin = player.center(), .angle = -90}, shots, t, s);
    if (!volley) continue;
    t.cues.sound("shot", {.volume = 0.35F});
    if (!player.focused) continue;
    for (const auto shot : *volley) shot.at<Vx>() *= 0.3F;
  }
  if (t.input.pressed("bomb") && player.bombs > 0 && !shock_wave) {
    --player.bombs;
    player.shielded_until = t.now + to_ticks(s.player.shield_seconds);
    shock_wave = {.center = player.center(), .damage = 1};
    t.cues.sound("bomb");
    t.cues.shake(9);
  }
}

void Shooter::collect(Tick& t) {
  const vec2 hero = player.center();
  // A medal hangs where its bullet was for a moment, and then flies to the hero.
  const std::uint32_t clock = medals.clock();
  chase(medals.select<Started>([clock](std::uint32_t started) { return clock - started > 15; }), hero, 700);
  const std::size_t caught = within(medals, hero, reach).kill();
  t.score += medal_score * static_cast<std::int64_t>(caught);
  if (caught > 0) t.cues.sound("graze", {.volume = 0.4F, .pitch = 1.5F});

  chase(within(pickups, hero, magnet_range), hero, 320);
  collide(pickups, player.shape(reach), [&](auto pickup) {
    pickup.kill();
    if (pickup.is(Pickup::power)) player.power = std::min(player.power + 1, most_power);
    if (pickup.is(Pickup::bomb)) ++player.bombs;
    if (pickup.is(Pickup::life)) ++player.lives;
    t.score += pickup_score;
    t.cues.sound("pickup");
  });
}

void Shooter::dodge(Tick& t, const Settings& s) {
  const Zone zone("dodge");
  const vec2 hero = player.center();
  collide(bullets, player.shape(s.player.graze_radius), [&](auto bullet) {
    if (bullet.is(BulletKind::grazed)) return;
    bullet.set_kind(BulletKind::grazed);
    ++player.grazes;
    t.score += graze_score;
    t.cues.sound("graze", {.volume = 0.5F});
    effects.spawn(1, t.cosmetic, {.area = hero, .speed = {90, 200}, .life = 0.2F, .clip = "effects/graze"});
  });
  if (s.player.invulnerable || t.now < player.shielded_until) return;

  const Shape body = player.shape(0, s.player.hit_box);
  bool struck =
      boss && boss->fighting && Rect::around(boss->center.get(), boss_kind(s).size + s.player.hit_box).contains(hero);
  collide(bullets, body, [&](auto) { struck = true; });
  collide(enemies, body, [&](auto enemy) {
    const EnemyKind& kind = s.enemies.kinds[enemy.kind()];
    enemy.kill();
    show(kind.death_clip, enemy.position(), kind.death_seconds);
    struck = true;
  });
  if (struck) lose_life(t, s);
}

void Shooter::lose_life(Tick& t, const Settings& s) {
  --player.lives;
  player.power = std::max(player.power - 1, 0);
  player.bombs = std::max(player.bombs, s.player.bombs);
  // After the last life, this is how long the explosion plays before the game ends.
  player.shielded_until = t.now + to_ticks(player.lives > 0 ? s.player.shield_seconds : 0.6F);
  shock_wave = {.center = player.center()};
  effects.spawn(5, t.cosmetic, {.area = player.center(), .speed = {30, 110}, .life = 0.4F, .clip = "effects/blast"});
  t.cues.sound("hurt");
  t.cues.shake(12);
}

void Shooter::spread_shock_wave(Tick& t, const Settings& s) {
  if (!shock_wave) return;
  shock_wave->radius += ShockWave::speed * tick_seconds;
  const Shape ring{shock_wave->center, shock_wave->radius};

  auto cancelled = within(bullets, ring);
  cancelled.kill();
  if (player.lives > 0) medals.spawn_from(cancelled, 1, t.cosmetic, {.velocity = {0, -30}, .clip = "effects/medal"});
  if (shock_wave->damage > 0) {
    for (const auto enemy : within(enemies, ring)) hurt(enemy, shock_wave->damage, t, s);
  }
  if (ring.radius > length(t.field.size())) shock_wave.reset();
}

}  // namespace shooter
