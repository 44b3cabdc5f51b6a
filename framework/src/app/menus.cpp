#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <embedded/assets.hpp>
#include <salvo/app/menus.hpp>
#include <salvo/draw/canvas.hpp>
#include <salvo/platform/window.hpp>

#include "app/player_files.hpp"
#include "app/signals.hpp"
#include "app/sounds.hpp"
#include "app/warning.hpp"
#include "assets/text/languages.hpp"

namespace salvo {
namespace {

using Command = Menu::Command;

// These cannot be rebound, so no binding can lock the player out of the menus.
constexpr std::array<std::pair<std::string_view, Command>, 21> menu_keys{{
    {"up", Command::up},        {"pad_up", Command::up},        {"pad_stick_up", Command::up},
    {"down", Command::down},    {"pad_down", Command::down},    {"pad_stick_down", Command::down},
    {"left", Command::left},    {"pad_left", Command::left},    {"pad_stick_left", Command::left},
    {"right", Command::right},  {"pad_right", Command::right},  {"pad_stick_right", Command::right},
    {"enter", Command::choose}, {"space", Command::choose},     {"keypad_enter", Command::choose},
    {"pad_a", Command::choose}, {"pad_start", Command::choose}, {"tab", Command::down},
    {"escape", Command::back},  {"pad_b", Command::back},       {"mouse_left", Command::click},
}};

std::string_view system_language() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* locale = std::getenv(variable);
    if (locale != nullptr && *locale != 0) return locale;
  }
  return english;
}

// The tags of the framework's own tables, English first.
std::vector<std::string> stock_languages() {
  std::vector<std::string> tags{std::string(english)};
  for (const std::filesystem::path file : embedded::assets_paths) {
    if (file.parent_path() == "messages" && file.stem() != english) tags.push_back(file.stem().string());
  }
  return tags;
}

std::filesystem::path inside(const std::filesystem::path& assets, const char* folder) {
  return assets.empty() ? assets : assets / folder;
}

}  // namespace

struct Menus::State {
  MenusOptions options;
  Messages messages = load_messages(options.assets);
  Sounds sounds{inside(options.assets, "sounds"),
                options.headless || options.mute ? std::nullopt : std::optional(SoundOutput::speakers)};
  Preferences preferences;
  Signals signals;
  int focus = 0;
  bool unsaved = false;

  // Stores only this one, so that flags and other running games leave the rest as the player chose them.
  template <class T>
  void save(T Preferences::* member) {
    unsaved = !or_warn([&] { change_preferences([&](Preferences& stored) { stored.*member = preferences.*member; }); });
  }

  void toggle_fullscreen() {
    preferences.fullscreen = !preferences.fullscreen;
    if (options.window != nullptr) options.window->set_fullscreen(preferences.fullscreen);
    save(&Preferences::fullscreen);
  }

  // Every game shares the player's choice, so this one may not have it.
  void choose_first_language() {
    for (const std::string& language : options.more_languages) messages.add(language, "", "a launcher's languages");
    if (!options.language.empty()) return messages.set_language(options.language);
    if (messages.speaks(preferences.language)) return messages.set_language(preferences.language);
    if (!options.headless && messages.speaks(system_language())) messages.set_language(system_language());
  }

  void step_language(int step) {
    const std::span<const std::string> languages = messages.languages();
    const auto index = std::ranges::find(languages, messages.language()) - languages.begin();
    preferences.language = languages[(index + std::ssize(languages) + step) % std::ssize(languages)];
    messages.set_language(preferences.language);
    save(&Preferences::language);
  }

  void volume_slider(Menu& menu, Rect area, std::string_view label, int Preferences::* volume) {
    if (!menu.slider(area, messages(label), preferences.*volume)) return;
    sounds.set_volumes(preferences.effects, preferences.music);
    save(volume);
  }
};

Menus::Menus(const MenusOptions& options) : state_(new State{options}) {
  Preferences& preferences = state_->preferences;
  if (!options.headless) or_warn([&] { preferences = load_preferences(); });
  state_->choose_first_language();
  state_->sounds.set_volumes(preferences.effects, preferences.music);
  state_->sounds.start_theme();
  if (options.window == nullptr) return;
  if (preferences.fullscreen && !options.window->fullscreen()) options.window->set_fullscreen(true);
  preferences.fullscreen = options.window->fullscreen();
}

Menus::~Menus() = default;

std::span<const Signal> Menus::read(std::span<const Event> events) {
  if (state_->options.headless) return {};
  for (const Event& event : events) {
    if (event.is_press("f11")) state_->toggle_fullscreen();
  }
  return state_->signals.read(events, read_gamepads());
}

Command Menus::command_for(const Signal& signal) {
  if (signal.kind == Signal::Kind::pointer) return signal.level > 0 ? Command::drag : Command::point;
  const auto* key = std::ranges::find(menu_keys, signal.control, [](const auto& entry) { return entry.first; });
  if (key == menu_keys.end()) return Command::none;
  const bool repeats = signal.kind == Signal::Kind::repeat && key->second <= Command::right;
  return signal.pressed || repeats ? key->second : Command::none;
}

void Menus::handle(Command command, vec2 pointer, vec2 view, Screen screen) {
  if (command == Command::none) return;
  Menu menu(state_->messages, state_->focus, view, state_->options.page);
  menu.command_ = command;
  menu.pointer_ = (pointer - menu.middle_) / menu.scale_;
  menu.focus_step_ = command == Command::up ? -1 : command == Command::down ? 1 : 0;
  state_->focus = -1;
  screen(menu);
  const bool refocused = state_->focus >= 0;  // the screen has led to another
  if (!refocused) state_->focus = (menu.focus_ + menu.focus_step_ + menu.items_) % std::max(1, menu.items_);
  if (menu.focus_step_ != 0 && menu.items_ > 1) menu.sound_ = "menu_move";
  if (!menu.sound_.empty()) state_->sounds.play(menu.sound_);
}

void Menus::draw(Canvas& canvas, Screen screen) {
  Menu menu(state_->messages, state_->focus, canvas.view().size(), state_->options.page);
  menu.canvas_ = &canvas;
  canvas.hud(Canvas::last_layer);
  canvas.filter(Filter::linear);
  canvas.snap(false);
  screen(menu);
}

void Menus::focus(int item) { state_->focus = item; }

Menus::OptionsResult Menus::options_screen(Menu& menu, bool with_controls) {
  const Messages& say = state_->messages;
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

  state_->volume_slider(menu, next_row(), "menu.effects", &Preferences::effects);
  state_->volume_slider(menu, next_row(), "menu.music", &Preferences::music);
  const Menu::Item screen =
      menu.option(next_row(), say("menu.fullscreen"), say(state_->preferences.fullscreen ? "menu.on" : "menu.off"));
  if (screen.chosen || screen.step != 0) state_->toggle_fullscreen();
  const Menu::Item language = menu.option(next_row(), say("menu.language"), say.language_name());
  if (language.chosen || language.step != 0) state_->step_language(language.chosen ? 1 : language.step);

  bool controls = false;
  if (with_controls) {
    controls = menu.row(next_row(), say("menu.controls")).chosen;
    menu.text({row.max().x - 16, row.center().y}, "…",
              {.size = 20, .color = menu_colors::steel, .align = align::right});
  }
  if (state_->unsaved) {
    menu.text({0, panel.max().y + 22}, say("menu.unsaved"), {.color = menu_colors::gold, .align = align::center});
  }
  if (menu.button(Rect::around({0, row.max().y + 34}, {170, 36}), say("menu.back")) || menu.back()) {
    return OptionsResult::back;
  }
  return controls ? OptionsResult::controls : OptionsResult::stay;
}

const Messages& Menus::messages() const { return state_->messages; }
bool Menus::using_pad() const { return state_->signals.using_pad(); }
bool Menus::silent() const { return state_->sounds.player() == nullptr; }
Sounds& Menus::sounds() { return state_->sounds; }

Messages load_messages(const std::filesystem::path& assets) {
  Messages messages;
  for (const std::string& language : stock_languages()) {
    const std::string file = fmt::format("messages/{}.toml", language);
    messages.add(language, embedded::assets(file), file);
  }
  const AssetFiles folder = AssetFiles(assets) / "messages";
  for (const TableFile& table : message_tables(folder)) {
    if (!table.language.empty()) continue;
    warn(folder.path(table.name).string() + " is not read: name it for its language, such as ja.toml or pt-BR.toml");
  }
  messages.load(folder);
  return messages;
}

std::vector<std::string> languages_of(const std::filesystem::path& assets) {
  std::vector<std::string> tags = stock_languages();
  for (const TableFile& table : message_tables(AssetFiles(assets) / "messages")) {
    if (!table.language.empty() && std::ranges::count(tags, table.language) == 0) tags.push_back(table.language);
  }
  return tags;
}

std::string display_name(const Messages& messages, std::string_view group, std::string_view name) {
  const std::string key = fmt::format("{}.{}", group, name);
  if (messages.has(key)) return std::string(messages(key));
  std::string plain(name);
  std::ranges::replace(plain, '_', ' ');
  if (!plain.empty()) plain[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(plain[0])));
  return plain;
}

std::int64_t best_score(std::string_view game, std::string_view preset) {
  HighScores scores;
  or_warn([&] { scores = load_scores(game, preset); });
  return scores.best.empty() ? 0 : scores.best.front().score;
}

}  // namespace salvo
