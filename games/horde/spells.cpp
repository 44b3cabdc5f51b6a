// The four weapons. Each casts itself, and does nothing at rank 0.
#include <salvo/core/profile.hpp>

#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

// A fan at the nearest monster: one bolt for each rank.
void Horde::cast_bolts(Tick& t, const Settings& s) {
  constexpr float speed = 520, degrees_apart = 11;
  const Zone zone("bolts");
  const Spell& spell = s.spells.bolts;
  const int count = casting.bolts.every(spell.interval) > 0 ? player.ranks[bolts] : 0;
  if (const auto target = count > 0 ? nearest(enemies, player.center(), spell.range) : std::nullopt) {
    const float aim = angle_of(target->position() - player.center());
    for (int i = 0; i < count; ++i) {
      // The first flies true, and the others fan out to either side in turn.
      const int place = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
      const vec2 velocity = direction(aim + degrees_apart * static_cast<float>(place)) * speed;
      shots.spawn(
          {.position = player.center(), .velocity = velocity, .life = spell.range / speed, .clip = "effects/bolt"},
          Radius{7}, Pierce{2 * count});
    }
    t.cues.sound("shot", {.volume = 0.4F});
  }
  const auto strike = [&](auto bolt, auto enemy) {
    hurt(enemy, spell, t, s);
    if (--bolt[Pierce{}] > 0) return;
    bolt.kill();
    effects.spawn({.position = bolt.position(), .life = 0.2F, .clip = "effects/spark"});
  };
  collide(shots, enemies, strike, {.memory = &shot_hits});
}

// One more blade than the rank, evenly round the player.
void Horde::swing_blades(Tick& t, const Settings& s) {
  constexpr std::uint32_t ticks_a_turn = 100;
  if (player.ranks[blades] == 0) return;
  const Zone zone("blades");
  const Spell& spell = s.spells.blades;
  if (std::cmp_less_equal(orbiters.size(), player.ranks[blades])) {
    orbiters.spawn({.position = player.center(), .clip = "effects/blade"}, Radius{17});
  }
  float angle = static_cast<float>(t.now % ticks_a_turn) * 360 / ticks_a_turn;
  for (const auto blade : orbiters) {
    blade.set_position(player.center() + direction(angle) * spell.range);
    angle += 360 / static_cast<float>(orbiters.size());
  }
  const auto cut = [&](auto, auto enemy) { hurt(enemy, spell, t, s); };
  collide(orbiters, enemies, cut, {.memory = &orbiter_hits, .again_after = spell.interval});
}

// Strikes come one at a time, more often with each rank, each on the monster nearest to a random spot.
void Horde::call_lightning(Tick& t, const Settings& s) {
  constexpr float splash = 44;
  const Spell& spell = s.spells.lightning;
  for (int due = casting.lightning.due(player.rank(lightning) / spell.interval); due > 0; --due) {
    const vec2 spot = player.center() + direction(t.random.uniform(0, 360)) * spell.range / 2.0F;
    const auto target = nearest(enemies, spot, spell.range / 2);
    if (!target) continue;
    const vec2 where = target->position();
    for (const auto enemy : within(enemies, where, splash)) hurt(enemy, spell, t, s);
    effects.spawn({.position = where, .life = 0.25F, .clip = "effects/lightning"});
    t.cues.sound("zap", {.volume = 0.6F});
  }
}

// A ring that bursts out from the player, burning and throwing back all within its reach.
void Horde::spread_nova(Tick& t, const Settings& s) {
  if (player.ranks[nova] == 0 || casting.nova.every(s.spells.nova.interval) == 0) return;
  casting.nova_until = t.now + nova_ticks;
  for (const auto enemy : within(enemies, player.center(), player.nova_radius(s))) {
    hurt(enemy, s.spells.nova, t, s);
  }
  t.cues.sound("blast");
  t.cues.shake(2);
}

}  // namespace horde
