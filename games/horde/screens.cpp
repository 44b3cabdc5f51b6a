// Horde's own pages on the title and game-over screens: the characters, and the shop of lasting upgrades.
#include "horde/horde.hpp"
#include "horde/picture.hpp"

namespace horde {

using namespace salvo;

namespace {

UiText name_of(std::string_view character) { return tr({"character.{}", character}); }

void characters_page(Party& party, Screen& screen) {
  constexpr std::array names = enum_names(Character{});
  Ui& ui = screen.ui;
  screen.layout({.shade = 0.72F, .focus = static_cast<int>(party.first)});
  ui.heading(tr("characters"));
  ui.row([&] {
    for (std::size_t index = 0; index < names.size(); ++index) {
      const auto character = static_cast<Character>(index);
      const bool chosen = ui.card({.icon = {"portraits/{}", names[index]},
                                   .title = name_of(names[index]),
                                   .text = tr({"traits.{}", names[index]}),
                                   .marked = character == party.first});
      if (!chosen) continue;
      party.first = character;
      screen.close();
    }
  });
  ui.picker(tr("second_player"), party.second,
            {name_of(names[0]), name_of(names[1]), name_of(names[2]), name_of(names[3])}, {.width = 380});
  screen.back_button();
}

void shop_page(Purse& purse, Screen& screen) {
  Ui& ui = screen.ui;
  screen.layout({.shade = 0.72F, .focus = 0});
  ui.heading(tr("shop"));
  ui.text(tr("purse", purse.gold), {.size = 22, .bold = true, .tone = UiTone::accent});
  ui.grid({.columns = 3}, [&] {
    for (std::size_t index = 0; index < perk_names.size(); ++index) {
      const auto perk = static_cast<Perk>(index);
      const int rank = purse.perks.rank(perk);
      const bool bought = ui.card({.icon = {"icons/{}", perk_names[index]},
                                   .title = tr({"name.{}", perk_names[index]}),
                                   .text = tr({"perk.{}", perk_names[index]}, perk_percents[index]),
                                   .rank = rank,
                                   .ranks = Perks::top_rank,
                                   .price = rank < Perks::top_rank ? tr("purse", purse.price(perk)) : tr("sold_out"),
                                   .disabled = !purse.can_buy(perk),
                                   .lines = 1});
      if (bought) purse.buy(perk);
    }
  });
  screen.back_button();
}

void camp_screen(const Horde& game, Screen& screen, const Settings& s) {
  if (screen.page() == "characters") return characters_page(screen.edit(game.choices), screen);
  if (screen.page() == "shop") return shop_page(screen.edit(game.progress), screen);
  screen.stock([&] {
    if (!s.player.has_levels()) return;
    const std::string_view character = enum_names(Character{}).at(static_cast<std::size_t>(game.choices.first));
    if (screen.ui.button(tr("playing_as", name_of(character)))) screen.open("characters");
    if (screen.ui.button(tr("shop_with", game.progress.gold))) screen.open("shop");
  });
}

}  // namespace

void title_screen(const Horde& game, Screen& screen, const Settings& s) { camp_screen(game, screen, s); }
void over_screen(const Horde& game, Screen& screen, const Settings& s) { camp_screen(game, screen, s); }

}  // namespace horde
