#include "shooter/settings.hpp"

#include <algorithm>

namespace shooter {

void EnemyKind::check() const {
  if (ms_per_pixel.x > ms_per_pixel.y) salvo::fail("ms_per_pixel must give the least first");
}

void EnemySettings::check() const { salvo::check_weights(kinds, "kind of enemy"); }

void Settings::check() const {
  const auto check_patterns = [&](const auto& users) {
    for (const auto& user : users) salvo::index_named(patterns.list, user.pattern, "pattern");
  };
  check_patterns(player.guns);
  check_patterns(showcase.fountains);
  for (const EnemyKind& kind : enemies.kinds) check_patterns(kind.guns);
  for (const BossKind& boss : stage.bosses) {
    for (const BossPhase& phase : boss.phases) check_patterns(phase.guns);
  }
  for (const Formation& formation : stage.formations) salvo::index_named(enemies.kinds, formation.wave.kind);

  const auto check_card = [&](const std::string& card) {
    if (card.empty()) return;
    if (!stage.cards) salvo::fail("the card '{}' needs a file in stage.cards", card);
    const std::span<const std::string> names = stage.cards->names();
    if (std::ranges::count(names, card) == 0) throw salvo::Error(salvo::unknown_name("card", card, names));
  };
  for (const Formation& formation : stage.formations) check_card(formation.card);
  for (const BossKind& boss : stage.bosses) {
    for (const BossPhase& phase : boss.phases) check_card(phase.card);
  }
}

}  // namespace shooter
