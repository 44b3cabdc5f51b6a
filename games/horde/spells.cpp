// The four weapons. Each casts itself, and does nothing at rank 0.
#include <salvo/core/profile.hpp>
#include <salvo/sim/wall_collision.hpp>

#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

namespace {

// The monster nearest to `spot` that can be seen from `eye`.
std::optional<Entity<Horde::Enemies>> nearest_seen(Horde& game, vec2 eye, vec2 spot, float range) {
  if (game.dungeon.walls.empty()) return nearest(game.enemies, spot, range);
  return nearest(in_sight(game.enemies, game.dungeon.walls, eye, length(spot - eye) + range), spot, range);
}

// Lightning leaps to the monster within reach and sight that is furthest from where it began, so it never turns back.
std::optional<vec2> next_leap(const Horde& game, vec2 origin, vec2 from) {
  constexpr float reach = 120, least_gain = 20;
  std::optional<vec2> best;
  float furthest = length(from - origin) + least_gain;
  for (const auto enemy : within(game.enemies, from, reach)) {
    const float away = length(enemy.position() - origin);
    if (away <= furthest || !game.dungeon.walls.in_sight(from, enemy.position())) continue;
    furthest = away;
    best = enemy.position();
  }
  return best;
}

}  // namespace

// A fan at the nearest monster in sight: one bolt for each rank.
void Horde::cast_bolts(int index, Tick& t, const Settings& s) {
  constexpr float speed = 520, degrees_apart = 11;
  Player& caster = hero(index);
  const Spell& spell = s.spells.bolts;
  const int count = caster.casting.bolts.every(spell.interval) > 0 ? caster.ranks[bolts] : 0;
  if (const auto target =
          count > 0 ? nearest_seen(*this, caster.center(), caster.center(), spell.range) : std::nullopt) {
    const float aim = angle_of(target->position() - caster.center());
    for (int i = 0; i < count; ++i) {
      // The first flies true, and the others fan out to either side in turn.
      const int place = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
      const vec2 velocity = direction(aim + degrees_apart * static_cast<float>(place)) * speed;
      shots.spawn({.position = caster.center(),
                   .velocity = velocity,
                   .life = spell.range / speed,
                   .clip = "effects/bolt",
                   .kind = index},
                  Radius{7}, Pierce{2 * count});
    }
    t.cues.sound("shot", {.volume = 0.4F});
  }
}

// One more blade than the rank, evenly round the player.
void Horde::swing_blades(int index, const Settings& s, std::uint32_t now) {
  constexpr std::uint32_t ticks_a_turn = 100;
  const Player& caster = hero(index);
  if (caster.ranks[blades] == 0) return;
  if (std::cmp_less_equal(orbiters.of_kind(index).size(), caster.ranks[blades])) {
    orbiters.spawn({.position = caster.center(), .clip = "effects/blade", .kind = index}, Radius{17});
  }
  const auto own = orbiters.of_kind(index);
  float angle = static_cast<float>(now % ticks_a_turn) * 360 / ticks_a_turn;
  const float apart = 360 / static_cast<float>(own.size());
  for (const auto blade : own) {
    blade.set_position(caster.center() + direction(angle) * s.spells.blades.range);
    angle += apart;
  }
}

void Horde::land_hits(Tick& t, const Settings& s) {
  const Zone zone("bolts and blades");
  const auto strike = [&](auto bolt, auto enemy) {
    hurt(enemy, hero(bolt.kind()), s.spells.bolts, t, s);
    if (--bolt[Pierce{}] > 0) return;
    bolt.kill();
    effects.spawn({.position = bolt.position(), .life = 0.2F, .clip = "effects/spark"});
  };
  auto spent = stop(shots, dungeon.walls, {.radius = 0});
  collide(shots, enemies, strike, {.memory = &shot_hits});
  spent.kill();
  effects.spawn_from(spent, 1, t.cosmetic, {.life = 0.2F, .clip = "effects/spark"});
  const auto cut = [&](auto blade, auto enemy) {
    const Player& caster = hero(blade.kind());
    if (dungeon.walls.in_sight(caster.center(), enemy.position())) hurt(enemy, caster, s.spells.blades, t, s);
  };
  collide(orbiters, enemies, cut, {.memory = &orbiter_hits, .again_after = s.spells.blades.interval});
}

// Strikes come one at a time, more often with each rank, each on the monster nearest to a random spot. From
// there it leaps on from monster to monster.
void Horde::call_lightning(Player& caster, Tick& t, const Settings& s) {
  constexpr float splash = 44;
  const Spell& spell = s.spells.lightning;
  for (int due = caster.casting.lightning.due(caster.rank(lightning) / spell.interval); due > 0; --due) {
    const vec2 spot = caster.center() + direction(t.random.uniform(0, 360)) * spell.range / 2.0F;
    const auto target = nearest_seen(*this, caster.center(), spot, spell.range / 2);
    if (!target) continue;
    const vec2 where = target->position();
    const auto burn = [&](vec2 center, float radius) {
      for (const auto enemy : within(enemies, center, radius)) {
        if (dungeon.walls.in_sight(center, enemy.position())) hurt(enemy, caster, spell, t, s);
      }
    };
    burn(where, splash);
    vec2 from = where;
    for (int jump = 0; jump < s.spells.lightning_jumps; ++jump) {
      const std::optional<vec2> to = next_leap(*this, where, from);
      if (!to) break;
      burn(*to, 0);
      arcs.spawn({.position = from, .life = 0.25F}, Leap{*to - from});
      from = *to;
    }
    effects.spawn({.position = where, .life = 0.25F, .clip = "effects/lightning"});
    t.cues.sound("zap", {.volume = 0.6F});
  }
}

// A ring that bursts out from the player, burning and throwing back all within its reach.
void Horde::spread_nova(Player& caster, Tick& t, const Settings& s) {
  if (caster.ranks[nova] == 0 || caster.casting.nova.every(s.spells.nova.interval) == 0) return;
  caster.casting.nova_until = t.now + Casting::nova_ticks;
  for (const auto enemy : within(enemies, caster.center(), caster.nova_radius(s))) {
    if (dungeon.walls.in_sight(caster.center(), enemy.position())) hurt(enemy, caster, s.spells.nova, t, s);
  }
  t.cues.sound("blast");
  t.cues.shake(2);
}

}  // namespace horde
