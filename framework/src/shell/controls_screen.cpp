#include "shell/controls_screen.hpp"

#include <utility>

#include "core/warning.hpp"
#include "shell/player_files.hpp"

namespace salvo {

bool ControlsScreen::show(Ui& ui) {
  const std::vector<KeyNames::Row>& rows = names_.actions();
  const auto action_row = [&](std::size_t index) {
    const std::string_view keys = capturing_ == index ? std::string_view("…") : rows[index].keys;
    ui.text(rows[index].action, {.size = 16, .width = 140, .align = 0, .tone = UiTone::title});
    if (keys.empty()) return ui.text(tr("menu.unbound"), {.size = 14, .align = 1, .tone = UiTone::dim});
    ui.keycaps(keys);
  };
  bool back = false;
  ui.heading(tr("menu.controls"));
  ui.panel({.width = 444}, [&] {
    ui.text(capturing_ ? tr("menu.press", rows[*capturing_].action) : tr(unsaved_ ? "menu.unsaved" : "menu.change"),
            {.size = 15, .tone = capturing_ ? UiTone::accent : UiTone::dim});
    ui.grid({.rows = 10, .gap = 4}, [&] {
      for (std::size_t index = 0; index < rows.size(); ++index) {
        if (ui.entry({.height = 34}, [&] { action_row(index); })) capturing_ = index;
      }
    });
    ui.row({.height = 50, .gap = 20}, [&] {
      if (ui.button(tr("menu.reset"), {.width = 164})) {
        players_.bindings().reset();
        save();
      }
      back = ui.button(tr("menu.back"), {.width = 164});
    });
  });
  return back || ui.back();
}

void ControlsScreen::capture(std::string_view control) {
  if (control == "f1" || control == "f11") return;  // the overlay's and full screen's
  const std::size_t action = *std::exchange(capturing_, std::nullopt);
  const bool cancelled = control == "escape" && players_.bindings().all()[action].action != "pause";
  sounds_.play(cancelled ? "menu_back" : "menu_choose");
  if (cancelled) return;
  players_.rebind(Players::Table::usual, action, control);
  save();
}

void ControlsScreen::save() {
  unsaved_ = !or_warn([&] { change_bindings(game_, [&](KeysByTable& stored) { players_.store(stored); }); });
}

}  // namespace salvo
