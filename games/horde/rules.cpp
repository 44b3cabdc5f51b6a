// The order of a tick.
#include <algorithm>
#include <salvo/core/profile.hpp>

#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

void Horde::tick(Tick& t, const Settings& s) {
  t.cues.music("theme");
  follow_partner(t, s);
  t.clock_held = !offer.cards.empty();
  if (t.clock_held) {
    choose(t, s);
    if (offer.cards.empty()) level_up(t, s);
    return;
  }

  for (const int index : {0, 1}) {
    if (hero(index).present) walk(index, t, s);
  }
  dungeon.load(s);
  if (s.map) tend_dungeon(t, s);
  spawn_enemies(t, s);
  steer_enemies(t, s);
  for (const int index : {0, 1}) {
    if (!hero(index).fighting()) continue;
    swing_blades(index, s, t.now);
    cast_bolts(index, t, s);
    call_lightning(hero(index), t, s);
    spread_nova(hero(index), t, s);
  }
  land_hits(t, s);
  for (const int index : {0, 1}) {
    if (!hero(index).fighting()) continue;
    collect(index, t, s);
    suffer(index, t, s);
  }
  move_everything(s);
  t.finished = !player.fighting() && !partner.fighting();
  if (!t.finished) level_up(t, s);
}

void Horde::tend_dungeon(Tick& t, const Settings& s) {
  std::array<vec2, 2> present{}, fighting{};
  std::size_t present_count = 0, fighting_count = 0;
  for (const Player* one : {&player, &partner}) {
    if (one->present) present[present_count++] = one->center();
    if (one->fighting()) fighting[fighting_count++] = one->center();
  }
  dungeon.work_doors(*s.map, std::span(present).first(present_count), t.cues);
  dungeon.routes.set_targets(std::span(fighting).first(fighting_count));
}

void Horde::move_everything(const Settings& s) {
  const Zone zone("move");
  for (AnyPool* pool :
       std::initializer_list<AnyPool*>{&enemies, &orbiters, &gems, &coins, &hearts, &effects, &numbers, &arcs}) {
    pool->advance();
  }
  shots.advance({0, 0, s.ground().x, s.ground().y});
  const auto gone_once_below = [&](const EnemyKind& kind) {
    return s.enemies.entry == Entry::top || kind.behaviour == Behaviour::fall;
  };
  if (std::ranges::none_of(s.enemies.kinds, gone_once_below)) return;
  const auto below = [bottom = s.ground().y](float y, vec2 box) { return y - box.y / 2 > bottom; };
  for (const auto enemy : enemies.select<Y, Box>(below)) {
    if (gone_once_below(s.enemies.kinds[enemy.kind()])) enemy.kill();
  }
}

Rules rules() {
  return define<Horde>({.id = "horde",
                        .title = "Horde",
                        .rules_version = 4,
                        .actions = {"left", "right", "up", "down"},
                        .presets = {{"classic", classic()}, {"dungeon", dungeon()}, {"swarm", swarm()}},
                        .players = 2});
}

}  // namespace horde
