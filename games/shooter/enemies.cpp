// How planes arrive, fire and die.
#include <salvo/core/profile.hpp>

#include "shooter/shooter.hpp"

namespace shooter {

using namespace salvo;

void Shooter::spawn_enemies(Tick& t, const Settings& s) {
  const Zone zone("spawn");
  const float growth = 1 + s.stage.thickening * static_cast<float>(stage);
  const float rate = std::min(s.enemies.spawn_rate * growth, Spawner::highest_rate);
  share_out(spawner.due(rate), t.random, s.enemies.kinds, [&](std::size_t index, int count) {
    const EnemyKind& kind = s.enemies.kinds[index];
    const Area above{kind.size.x / 2, -kind.size.y / 2, t.field.width - kind.size.x};
    for (const auto enemy : add_enemies(index, count, {.area = above}, t, s)) {
      enemy.at<Vy>() = 1000 / static_cast<float>(t.random.whole(kind.ms_per_pixel.x, kind.ms_per_pixel.y));
    }
  });
  for (const Formation& formation : s.stage.formations) {
    const Due rows = formation.wave.due(t.now - stage_began);
    for (int row = 0; row < rows; ++row) spawn_row(formation, rows.age(row), t, s);
  }
}

void Shooter::spawn_row(const Formation& formation, float age, Tick& t, const Settings& s) {
  const std::size_t kind = index_named(s.enemies.kinds, formation.wave.kind);
  const auto add = [&](vec2 from, float side) {
    auto added = add_enemies(kind, Due{1, age}, {.area = from, .velocity = formation.velocity * vec2(side, 1)}, t, s);
    added.set(Ax{formation.acceleration.x * side}, Ay{formation.acceleration.y});
    if (formation.card.empty() || std::cmp_greater_equal(enemy_bullets(), s.enemies.most_bullets)) return;
    for (const auto plane : added) barrage.start(*s.stage.cards, formation.card, plane);
  };
  for (int i = 0; i < formation.abreast; ++i) {
    const float place = static_cast<float>(2 * i + 1 - formation.abreast) / 2;
    const vec2 from = formation.from + formation.spacing * vec2(place, std::abs(place));
    add(from, 1);
    if (formation.mirrored) add({t.field.width - from.x, from.y}, -1);
  }
}

Selection<Shooter::Enemies> Shooter::add_enemies(std::size_t kind, SpawnCount count, Burst burst, Tick& t,
                                                 const Settings& s) {
  const EnemyKind& design = s.enemies.kinds[kind];
  burst.clip = design.clip;
  burst.kind = kind;
  const float hits = std::floor(static_cast<float>(design.hits) * toughness(s));
  auto added = enemies.spawn(count, t.random, burst, Box{design.size}, Health{hits});
  spawned.counts[kind] += static_cast<std::int64_t>(added.size());
  return added;
}

void Shooter::fire_at_player(const Gun& gun, std::uint32_t age, vec2 from, Tick& t, const Settings& s) {
  if (std::cmp_greater_equal(enemy_bullets(), s.enemies.most_bullets)) return;
  const auto volley = fire(gun, age, {.origin = from, .target = nearest_pilot(from), .angle = 90}, bullets, t, s);
  if (!volley) return;
  const float haste = 0.85F + 0.15F * static_cast<float>(difficulty()) + s.stage.quickening * static_cast<float>(stage);
  for (const auto bullet : *volley) bullet.set_velocity(bullet.velocity() * haste);
  if (gun.interval > 0.25F) t.cues.sound("enemy_shot", {.volume = 0.5F, .pan = from.x / t.field.width - 0.5F});
}

void Shooter::fire_enemy_guns(Tick& t, const Settings& s) {
  const Zone zone("enemy guns");
  // Nobody fires from out of sight, or from so low that there would be no time to dodge.
  const Rect firing_range{0, 0, t.field.width, t.field.height * 0.6F};
  for (std::size_t kind = 0; kind < s.enemies.kinds.size(); ++kind) {
    for (const Gun& gun : s.enemies.kinds[kind].guns) {
      for (const auto enemy : enemies.of_kind(kind)) {
        if (firing_range.contains(enemy.position()))
          fire_at_player(gun, to_ticks(enemy.clip_age()), enemy.position(), t, s);
      }
    }
  }
}

void Shooter::run_fountains(Tick& t, const Settings& s) {
  const Zone zone("fountains");
  fountains.resize(s.showcase.fountains.size());
  for (std::size_t i = 0; i < fountains.size(); ++i) {
    const Fountain& fountain = s.showcase.fountains[i];
    const Pattern& pattern = s.patterns.list[index_named(s.patterns.list, fountain.pattern)];
    const float bullet_seconds = static_cast<float>(pattern.count * pattern.layers) * pattern.life;
    const float wanted = static_cast<float>(s.showcase.population) * fountain.share;
    const Due due = fountains[i].due(wanted / std::max(bullet_seconds, 1.0F));
    const Scratch<Shot> volleys(due);
    // Volleys that share a tick are aimed as at their own moments within it, which keeps the curves smooth.
    for (int v = 0; v < due; ++v) {
      const float time = t.seconds() - due.age(v);
      const float sway = fountain.sway * sin_degrees(360 * time / fountain.sway_seconds);
      volleys[v] = {.origin = fountain.position,
                    .target = nearest_pilot(fountain.position),
                    .angle = 90 + fountain.spin * time + sway,
                    .age = due.age(v)};
    }
    salvo::fire(bullets, s.patterns, fountain.pattern, volleys, t.random);
  }
}

void Shooter::hit_enemies(Tick& t, const Settings& s) {
  const Zone zone("hits");
  collide(shots, enemies, [&](auto shot, auto enemy) {
    shot.kill();
    show("effects/spark", shot.position() - vec2(0, 10), 0.2F);
    t.cues.sound("hit", {.volume = 0.4F});
    hurt(enemy, 1, t, s);
  });
}

void Shooter::hurt(Entity<Enemies> enemy, float damage, Tick& t, const Settings& s) {
  if (!enemy.damage(damage)) return;
  const EnemyKind& kind = s.enemies.kinds[enemy.kind()];
  t.score += kind.score;
  show(kind.death_clip, enemy.position(), kind.death_seconds);
  if (t.random.chance(kind.drop_chance)) drop(Pickup::power, enemy.position());

  const bool heavy = enemy.is(large) || enemy.is(spinner);
  t.cues.sound(heavy ? "explode_big" : "explode", {.pan = enemy.position().x / t.field.width - 0.5F});
  if (heavy) t.cues.shake(4);
}

}  // namespace shooter
