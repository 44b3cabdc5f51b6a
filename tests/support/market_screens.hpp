// The market's picture and its own screens.
#pragma once

#include <salvo/draw/canvas.hpp>
#include <salvo/host/playable.hpp>

#include "support/market.hpp"

namespace salvo::test {

inline constexpr Color market_ground = Color::rgb(0x306040), market_backdrop = Color::rgb(0x402060);

inline void draw(const Market& /*game*/, Canvas& c) { c.clear(market_ground); }

inline void title_screen(const Market& game, Screen& screen) {
  Ui& ui = screen.ui;
  auto& choices = screen.edit(game.choices);
  auto& progress = screen.edit(game.progress);
  screen.backdrop([](Canvas& c) { c.rect(c.view(), market_backdrop); });
  if (screen.page() == "upgrades") {
    ui.heading({"{} gems", progress.gems});
    ui.panel([&] {
      ui.list(3, [&] {
        for (int row = 0; row < 6; ++row) {
          if (!ui.entry("Armour", {.value = 3, .tooltip = "It lasts.", .disabled = progress.gems < 3})) continue;
          progress.gems -= 3;
          ++progress.armour;
        }
      });
    });
    return screen.back_button();
  }
  screen.banner();
  screen.play_button();
  ui.picker("Hero", choices.hero, {"Knight", "Witch"});
  ui.toggle("Practice", choices.practice, {.tooltip = "Sets no score."});
  if (ui.button("Upgrades")) screen.open("upgrades");
  screen.scores();
  screen.quit_button();
}

inline void pause_screen(const Market& /*game*/, Screen& screen, const Market::Settings& /*settings*/) {
  screen.stock([&] {
    if (screen.ui.button("Give up")) screen.to_title();
  });
}

inline std::optional<std::string> score_table(const Market& game, int /*players*/) {
  if (game.choices.practice) return std::nullopt;
  return game.choices.hero == 1 ? "witch" : "";
}

}  // namespace salvo::test
