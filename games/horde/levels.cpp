// Gems, hearts, and the choice of an upgrade at each level.
#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

std::int64_t Player::experience_needed(const Settings& s) const {
  const std::int64_t gained = level - 1;
  return s.player.first_level * (8 + 5 * gained + gained * gained * gained / 2) / 8;
}

Rect Offer::card_area(int index, const Rect& view) const {
  const float place = static_cast<float>(2 * index + 1 - static_cast<int>(cards.size())) / 2;
  return Rect::around(view.center() + vec2(place * 226, 16), {206, 250});
}

void Horde::collect(Tick& t, const Settings& s) {
  constexpr float reach = 24, heart_heals = 25;
  const vec2 hero = player.center();
  within(gems, hero, player.pull(s)).set_kind(Loot::flying);
  chase(gems.of_kind(Loot::flying), hero, 300 + player.speed(s));
  for (const auto gem : within(gems, hero, reach)) {
    gem.kill();
    player.experience += gem.get<Worth>();
    t.cues.sound("gem", {.volume = 0.5F, .pitch = t.cosmetic.uniform(0.95F, 1.2F)});
  }
  for (const auto heart : within(hearts, hero, reach)) {
    heart.kill();
    player.health = std::min(player.health + heart_heals, player.full_health(s));
    t.cues.sound("choose");
  }
}

void Horde::level_up(Tick& t, const Settings& s) {
  if (s.player.first_level == 0 || player.experience < player.experience_needed(s)) return;
  player.experience -= player.experience_needed(s);
  ++player.level;

  // Spells come up most, new ones above all. Might and vigor never run out, so there is always a choice.
  std::array<float, upgrade_names.size()> weights{};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (player.ranks[i] < s.player.top_rank || i == might || i == vigor) weights[i] = 1;
    if (i <= nova) weights[i] *= player.ranks[i] == 0 ? 5.0F : 2.0F;
  }
  const auto open = std::ranges::count_if(weights, [](float weight) { return weight > 0; });
  while (std::ssize(offer.cards) < std::min<std::ptrdiff_t>(open, 3)) {
    const std::size_t card = t.random.weighted(weights);
    weights[card] = 0;
    offer.cards.push_back(static_cast<Upgrade>(card));
  }
  offer.selected = 1;
  t.cues.sound("level_up");
}

void Horde::choose(Tick& t, const Settings& s) {
  const auto count = static_cast<int>(offer.cards.size());
  for (int card = 0; card < count; ++card) {
    if (t.input.pointer_moved() && offer.card_area(card, t.field).contains(t.input.pointer())) offer.selected = card;
  }
  if (t.input.pressed("left")) offer.selected = std::max(offer.selected - 1, 0);
  if (t.input.pressed("right")) offer.selected = std::min(offer.selected + 1, count - 1);
  if (!t.input.pressed("confirm")) return;

  const Upgrade chosen = offer.cards[offer.selected];
  ++player.ranks[chosen];
  if (chosen == vigor) player.health = player.full_health(s);
  offer.cards.clear();
  t.cues.sound("choose");
}

}  // namespace horde
