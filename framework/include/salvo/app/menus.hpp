// The player's side of a window: preferences, language, sound, gamepads, and the menu that they work.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <salvo/app/menu.hpp>
#include <salvo/core/function_ref.hpp>
#include <salvo/platform/events.hpp>
#include <span>
#include <string>
#include <vector>

namespace salvo {

class Sounds;
class Window;

// An event from the window or from a gamepad. A control is a name from keys(), or a pad's, such as "pad_a".
struct Signal {
  enum class Kind { level, repeat, pointer, focus_lost, pad_lost };

  Kind kind = Kind::level;
  std::string_view control;
  int level = 0;         // 0 to Input::full; for the pointer, that of its left button
  bool pressed = false;  // it has just gone down, or past half way
  vec2 position{0};
};

struct MenusOptions {
  Window* window = nullptr;  // to make full screen
  bool headless = false;     // touches no device and none of the player's files
  bool mute = false;
  std::string language;                     // empty for the player's own
  std::filesystem::path assets;             // may hold the folders messages/ and sounds/
  vec2 page{480, 600};                      // the size that screens are laid out in, which is fitted into the view
  std::vector<std::string> more_languages;  // to offer besides those of `assets`, as a launcher does for its games
};

class Menus {
 public:
  using Screen = FunctionRef<void(Menu&)>;
  enum class OptionsResult { stay, back, controls };

  explicit Menus(const MenusOptions& options);
  ~Menus();

  std::span<const Signal> read(std::span<const Event> events);  // once a frame; adds the gamepads, and acts on F11
  static Menu::Command command_for(const Signal& signal);       // by the keys and buttons that work every menu
  void handle(Menu::Command command, vec2 pointer, vec2 view, Screen screen);
  void draw(Canvas& canvas, Screen screen);
  void focus(int item);

  OptionsResult options_screen(Menu& menu, bool with_controls);

  const Messages& messages() const;
  bool using_pad() const;  // the last press was on a gamepad
  bool silent() const;     // muted, or without a sound device
  Sounds& sounds();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Messages load_messages(const std::filesystem::path& assets);  // the menus' own, then those in assets/messages
std::vector<std::string> languages_of(const std::filesystem::path& assets);  // the same tables' tags, unread
// The message GROUP.NAME, such as "preset.classic". Without one, "big_wave" reads "Big wave".
std::string display_name(const Messages& messages, std::string_view group, std::string_view name);
std::int64_t best_score(std::string_view game, std::string_view preset);  // 0 when there is none

}  // namespace salvo
