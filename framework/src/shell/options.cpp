#include "shell/options.hpp"

#include <algorithm>

#include "assets/text/languages.hpp"
#include "core/warning.hpp"
#include "platform/system.hpp"
#include "shell/stock_messages.hpp"

namespace salvo {

Options::Options(const Setup& setup, Sounds& sounds)
    : window_(setup.window), sounds_(sounds), messages_(load_messages(setup.assets)) {
  if (!setup.headless) or_warn([&] { preferences_ = load_preferences(); });
  choose_first_language(setup);
  sounds_.set_volumes(preferences_.effects, preferences_.music);
  if (window_ == nullptr) return;
  if (preferences_.fullscreen && !window_->fullscreen()) window_->set_fullscreen(true);
  preferences_.fullscreen = window_->fullscreen();
}

void Options::handle(const Event& event) {
  if (event.is_press("f11")) toggle_fullscreen();
}

// Stores only this one, so that flags and other running games leave the rest as the player chose them.
template <class T>
void Options::save(T Preferences::* member) {
  unsaved_ = !or_warn([&] { change_preferences([&](Preferences& stored) { stored.*member = preferences_.*member; }); });
}

void Options::toggle_fullscreen() {
  preferences_.fullscreen = !preferences_.fullscreen;
  if (window_ != nullptr) window_->set_fullscreen(preferences_.fullscreen);
  save(&Preferences::fullscreen);
}

// Every game shares the player's choice, so this one may not have it.
void Options::choose_first_language(const Setup& setup) {
  for (const std::string& language : setup.more_languages) messages_.add(language, "", "a launcher's languages");
  if (!setup.language.empty()) return messages_.set_language(setup.language);
  if (messages_.speaks(preferences_.language)) return messages_.set_language(preferences_.language);
  if (!setup.headless && messages_.speaks(system_language())) messages_.set_language(system_language());
}

void Options::step_language(int step) {
  const std::span<const std::string> languages = messages_.languages();
  const auto index = std::ranges::find(languages, messages_.language()) - languages.begin();
  preferences_.language = languages[(index + std::ssize(languages) + step) % std::ssize(languages)];
  messages_.set_language(preferences_.language);
  save(&Preferences::language);
}

void Options::volume_slider(Menu& menu, Rect area, std::string_view label, int Preferences::* volume) {
  if (!menu.slider(area, messages_(label), preferences_.*volume)) return;
  sounds_.set_volumes(preferences_.effects, preferences_.music);
  save(volume);
}
Options::Result Options::screen(Menu& menu, bool with_controls) {
  const Messages& say = messages_;
  const float height = with_controls ? 336 : 286;
  menu.shade(0.72F);
  menu.heading({0, -height / 2 - 20}, say("menu.options"), 42);
  const Rect panel = Rect::around({0, 30}, {420, height});
  menu.panel(panel);
  Rect row{panel.x + 18, panel.y + 18 - 50, panel.width - 36, 44};
  const auto next_row = [&] {
    row.y += 50;
    return row;
  };

  volume_slider(menu, next_row(), "menu.effects", &Preferences::effects);
  volume_slider(menu, next_row(), "menu.music", &Preferences::music);
  const Menu::Item screen =
      menu.option(next_row(), say("menu.fullscreen"), say(preferences_.fullscreen ? "menu.on" : "menu.off"));
  if (screen.chosen || screen.step != 0) toggle_fullscreen();
  const Menu::Item language = menu.option(next_row(), say("menu.language"), say.language_name());
  if (language.chosen || language.step != 0) step_language(language.chosen ? 1 : language.step);

  bool controls = false;
  if (with_controls) {
    controls = menu.row(next_row(), say("menu.controls")).chosen;
    menu.text({row.max().x - 16, row.center().y}, "…",
              {.size = 20, .color = menu_colors::steel, .align = align::right});
  }
  if (unsaved_) {
    menu.text({0, panel.max().y + 22}, say("menu.unsaved"), {.color = menu_colors::gold, .align = align::center});
  }
  if (menu.button(Rect::around({0, row.max().y + 34}, {170, 36}), say("menu.back")) || menu.back()) {
    return Result::back;
  }
  return controls ? Result::controls : Result::stay;
}

}  // namespace salvo
