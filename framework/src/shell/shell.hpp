#pragma once

#include <optional>
#include <salvo/runtime/session.hpp>

#include "input/devices.hpp"
#include "input/players.hpp"
#include "shell/options.hpp"
#include "shell/score_keeper.hpp"
#include "ui/navigator.hpp"

namespace salvo {

struct ShellOptions {
  Window* window = nullptr;
  bool headless = false;  // it only draws, and touches none of the player's files
  std::string language;   // empty for the player's own
  std::filesystem::path assets;
  std::string preset = "default";
  bool replaying = false;  // the player only watches
  bool from_launcher = false;
};

// The screens around play, with the options, controls and high scores that they show.
class Shell {
 public:
  Shell(Session& session, Players& players, const Devices& devices, Sounds& sounds, const ShellOptions& options);

  void handle(const Event& event);  // after Players::handle
  void follow();                    // after each tick
  void draw(Canvas& canvas);        // after the game's own picture

  const Messages& messages() const { return preferences_.messages(); }
  bool leaving() const { return leaving_; }
  // The action's keys or, for a player on a gamepad, its buttons, as the screens name them.
  std::vector<std::string> labels(std::string_view action) const;

 private:
  enum class Page { phase, options, controls };
  enum class Request { none, start, resume, restart };

  Phase phase() const { return session_.next_phase(); }
  void enter_phase();
  void open(Page page, int focus = 0);
  void carry_out(Request request);
  void pause();
  Menu::Command command_for(const Event& event, Menu::Command usual) const;
  bool bound(std::string_view action, std::string_view control) const;
  void capture(std::string_view control);
  void save_bindings();

  // In shell_screens.cpp.
  Request screen(Menu& menu);
  Request title_screen(Menu& menu);
  Request pause_screen(Menu& menu);
  Request over_screen(Menu& menu);
  void controls_screen(Menu& menu);
  void common_buttons(Menu& menu, float y);
  void score_table(Menu& menu, Rect row);
  std::string label(std::string_view control) const;
  struct Hint {
    std::string action;
    std::vector<std::string> keys;
  };
  std::vector<Hint> hints() const;
  void hints_panel(Menu& menu, std::span<const Hint> rows, float top);

  Session& session_;
  Players& players_;
  Bindings& bindings_;
  const Devices& devices_;
  Sounds& sounds_;
  ShellOptions options_;
  Options preferences_;
  Navigator navigator_;
  ScoreKeeper scores_;

  std::optional<std::uint64_t> tick_;  // the last one followed
  Phase entered_ = Phase::title;       // the phase whose screen was opened last
  int ticks_in_phase_ = 0;
  Page page_ = Page::phase;
  int return_focus_ = 0;
  std::optional<std::size_t> capturing_;  // the action that waits for its new key
  int first_row_ = 0;                     // of the controls that are in sight
  bool has_emblem_ = false;
  bool bindings_unsaved_ = false;
  bool leaving_ = false;
};

}  // namespace salvo
