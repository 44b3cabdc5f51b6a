#pragma once

#include <optional>
#include <salvo/app/menus.hpp>
#include <salvo/runtime/session.hpp>

#include "app/bindings.hpp"
#include "app/score_keeper.hpp"

namespace salvo {

struct ShellOptions {
  Window* window = nullptr;
  bool headless = false;  // it only draws: no devices, no sound, none of the player's files
  bool mute = false;
  std::string language;  // empty for the player's own
  std::string preset = "default";
  bool replaying = false;  // the player only watches
  bool from_launcher = false;
};

// All that stands between a game and its player: controls, sound, high scores, and the screens around play.
class Shell {
 public:
  Shell(const Rules& rules, const std::filesystem::path& assets, const ShellOptions& options);

  void update(Session& session, std::span<const Event> events);  // each frame, before its ticks
  void present(const Session& session);                          // after each tick that is to be heard
  void freeze(bool frozen);                                      // the overlay has stopped time, so effects wait too
  void draw(const Session& session, Canvas& canvas);             // after the game's own picture

  const Messages& messages() const { return menus_.messages(); }
  bool leaving() const { return leaving_; }
  // The action's keys or, for a player on a gamepad, its buttons, as the screens name them.
  std::vector<std::string> labels(std::string_view action) const;

 private:
  enum class Page { phase, options, controls };
  enum class Wish { none, start, resume, restart };

  void follow(const Session& session);
  void enter(Phase phase);
  void open(Page page, int focus = 0);
  void grant(Session& session, Wish wish);
  void pause(Session& session);
  void handle(Session& session, const Signal& signal);
  void pass_on(Session& session, const Signal& signal);
  Menu::Command command_for(const Signal& signal) const;
  bool bound(std::string_view action, std::string_view control) const;
  void capture(std::string_view control);
  void save_bindings();

  // In shell_screens.cpp.
  Wish screen(Menu& menu);
  Wish title_screen(Menu& menu);
  Wish pause_screen(Menu& menu);
  Wish over_screen(Menu& menu);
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

  ShellOptions options_;
  std::string id_, title_;
  Menus menus_;
  Bindings bindings_;
  ScoreKeeper scores_;

  std::optional<std::uint64_t> tick_;  // the last one followed
  std::int64_t score_ = 0;
  Phase phase_ = Phase::title;  // runs ahead of the session's between a key and the next tick
  int ticks_in_phase_ = 0;
  std::uint32_t heard_until_ = 0;  // the world's clock at the last tick presented
  bool frozen_ = false;
  Page page_ = Page::phase;
  int return_focus_ = 0;
  std::optional<std::size_t> capturing_;  // the action that waits for its new key
  int first_row_ = 0;                     // of the controls that are in sight
  bool has_emblem_ = false;
  bool bindings_unsaved_ = false;
  bool leaving_ = false;
};

}  // namespace salvo
