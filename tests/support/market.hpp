// A game with a shop in its tick, choices and progress, and no direction actions.
#pragma once

#include <salvo/runtime/session.hpp>
#include <salvo/ui/ui.hpp>

namespace salvo::test {

// "fire" scores, "shop" opens the shop and "die" ends the game.
struct Market {
  struct Settings {};
  struct Loadout {
    int hero = 0;
    bool practice = false;
    void fields(auto& f) {
      f("hero", hero);
      f("practice", practice);
    }
  };
  struct Savings {
    int gems = 5, armour = 0;
    void fields(auto& f) {
      f("gems", gems);
      f("armour", armour);
    }
  };
  static constexpr std::array<std::string_view, 3> wares{"Sword", "Shield", "Crown"};
  static constexpr std::array<int, 3> prices{10, 20, 500};

  Choices<Loadout> choices;
  Progress<Savings> progress;
  int gold = 100;
  std::array<int, 3> owned{};
  bool shopping = false;
  void fields(auto& f) {
    f("choices", choices);
    f("progress", progress);
    f("gold", gold);
    f("owned", owned);
    f("shopping", shopping);
  }

  void tick(Tick& t, const Settings& /*settings*/) {
    shopping = shopping || t.input.pressed("shop");
    if (shopping) return shop(t);
    t.score += t.input.pressed("fire") ? 1 + choices.hero : 0;
    t.finished = t.input.pressed("die");
  }

  void shop(Tick& t) {
    t.clock_held = true;
    t.ui.page("shop", {.shade = 0.6F});
    t.ui.heading({"Shop: {} gold", gold});
    t.ui.row([&] {
      for (std::size_t i = 0; i < wares.size(); ++i) {
        if (!t.ui.card({.title = wares[i],
                        .text = "A text that is long enough to need wrapping, and more than one line of it.",
                        .rank = owned[i],
                        .ranks = 5,
                        .badge = owned[i] == 0 ? "New" : "",
                        .price = prices[i],
                        .tooltip = tr("menu.best", owned[i]),
                        .disabled = gold < prices[i]})) {
          continue;
        }
        gold -= prices[i];
        ++owned[i];
      }
    });
    if (t.ui.button("Leave") || t.ui.back()) shopping = false;
  }

  void autoplay(Controls& controls, const Settings& /*settings*/) const {
    if (shopping) controls.choose(gold >= prices[1] ? 1 : 3);
  }
};

inline GameInfo market_info() { return {.id = "market", .actions = {"fire", {"shop", {"b"}}, {"die", {"k"}}}}; }

}  // namespace salvo::test
