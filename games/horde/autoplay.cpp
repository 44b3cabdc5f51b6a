// The built-in player. Monsters repel it, and loot and the middle of the arena attract it.
#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

namespace {

// Spells first, the least developed of them, unless it is badly hurt.
int favourite_card(const Horde& game, const Settings& s) {
  const Player& player = game.hero(game.offer.chooser);
  const auto appeal = [&](Upgrade card) {
    constexpr std::array<int, upgrade_names.size()> liking{5, 6, 4, 7, 5, -2, 3, 0};
    return card == vigor && player.health < player.full_health(s) / 2 ? 100 : liking[card] - player.ranks[card];
  };
  return static_cast<int>(std::ranges::max_element(game.offer.cards, {}, appeal) - game.offer.cards.begin());
}

vec2 fear(const Horde& game, vec2 hero) {
  constexpr float alarm = 80;
  vec2 away{0};
  for (const auto enemy : within(game.enemies, hero, alarm)) {
    const vec2 offset = hero - enemy.position();
    const float gap = std::max(length(offset) - enemy.get<Box>().x / 2, 4.0F);
    away += unit(offset) * (alarm * alarm / (gap * gap) - 0.9F) * 0.5F;
  }
  return away;
}

vec2 greed(const Horde& game, const Player& player, const Settings& s) {
  const vec2 hero = player.center();
  const bool hurt = player.health < player.full_health(s) * 0.75F;
  if (const auto heart = hurt ? nearest(game.hearts, hero, 250) : std::nullopt) return unit(heart->position() - hero);
  if (const auto coin = nearest(game.coins.of_kind(lying), hero, 150)) return unit(coin->position() - hero);
  if (const auto gem = nearest(game.gems.of_kind(lying), hero, 400)) return unit(gem->position() - hero);
  return {0, 0};
}

}  // namespace

void Horde::autoplay(Controls& controls, const Settings& s) const {
  if (!offer.cards.empty()) {
    if (controls.player() == offer.chooser) controls.choose(favourite_card(*this, s));
    return;
  }
  const Player& own = hero(controls.player());
  // With nothing else to do, it strolls round the middle.
  const float seconds = static_cast<float>(controls.now()) * tick_seconds;
  const vec2 stroll = s.arena / 2.0F + direction(seconds * 14) * s.arena.y * 0.25F;
  vec2 wish = greed(*this, own, s) + (stroll - own.center()) / s.arena.y * 2.0F;
  if (!s.player.invulnerable) wish += fear(*this, own.center());
  if (length(wish) > 0.15F) controls.move(unit(wish));
}

}  // namespace horde
