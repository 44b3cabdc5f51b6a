// A game's own title, pause and game-over screens are optional free functions beside its `draw`:
//
//   void title_screen(const Game&, salvo::Screen&);  // or with `const Game::Settings&` after the screen
//   void pause_screen(const Game&, salvo::Screen&);
//   void over_screen(const Game&, salvo::Screen&);
//   salvo::UiTheme ui_theme(const Game&);
//   std::optional<std::string> score_table(const Game&, int players);  // "" is the usual one; nullopt sets no score
//
// A screen says what is on its page, as a tick does with t.ui. It is called for each frame and for each key or click.
#pragma once

#include <optional>
#include <salvo/runtime/session.hpp>
#include <salvo/shell/theme.hpp>
#include <salvo/ui/ui.hpp>
#include <string>

namespace salvo {

class Canvas;
class Shell;

class Screen {
 public:
  Ui& ui;

  // Pages of one's own. A screen begins on the page "". Esc and a pad's B close any other.
  std::string_view page() const;
  void open(std::string_view page);                   // the stock ones are "options", "controls", "gamepads"
  void close();                                       // goes back to the page before, and to its focus
  void layout(const UiPage& options);                 // optional, and first: the page's shade, place and first focus
  void backdrop(FunctionRef<void(Canvas&)> draw_it);  // covers the game's picture, beneath the page, with no shade
  float seconds() const;                              // a clock for it, since the world's stands still

  // The game's choices or progress, to read and change: `auto& choices = screen.edit(game.choices);`. Replays record
  // it.
  template <class T>
  T& edit(const Choices<T>& /*choices*/) {
    return const_cast<T&>(carried().choices.as<T>());
  }
  template <class T>
  T& edit(const Progress<T>& /*progress*/) {
    return const_cast<T&>(carried().progress.as<T>());
  }

  // These take effect once the screen's function has returned.
  void start();         // a new game, from any screen
  void continue_run();  // the saved one, from the title screen; it resumes paused
  bool can_continue() const;
  void resume();
  void to_title();
  void quit();
  bool can_quit() const;  // not in a browser

  // The stock screen, with any more items after its first buttons.
  void stock();
  void stock(Ui::Body more);

  // Its parts. Each adds nothing where it makes no sense, as Restart on the title screen.
  void banner();           // the emblem, title, tagline and best score; "Paused"; "Game over"
  void play_button();      // Play, Resume or Play again, after continue_button()
  void continue_button();  // for a saved run; also says when a run or the progress could not be read or saved
  void restart_button();   // when paused
  void options_button();
  void title_button();
  void quit_button();
  void back_button();  // on any page but the first
  void scores();       // the table's best, under the score of a game that is over
  void hints();        // the controls, and who has joined

  std::int64_t best() const;  // in the score table of the game as it stands; 0 when there is none
  const Session& session() const;

 private:
  friend class Shell;
  Screen(Ui& page, Shell& shell) : ui(page), shell_(shell) {}

  const Carried& carried();

  Shell& shell_;
};

// Those functions without the game's type. Any may be null.
struct OwnScreens {
  using Show = void (*)(Screen&);

  Show title = nullptr, pause = nullptr, over = nullptr;
  UiTheme (*theme)(const Session&) = nullptr;
  std::optional<std::string> (*score_table)(const Session&, int players) = nullptr;

  Show of(Phase phase) const {
    return phase == Phase::title ? title : phase == Phase::paused ? pause : phase == Phase::over ? over : nullptr;
  }
};

namespace detail {

void draw_ui(const Session& session, Canvas& canvas, const UiTheme& theme);  // what the last tick put on t.ui

template <class Game>
UiTheme theme_of(const Session& session) {
  if constexpr (requires(const Game& game) { ui_theme(game); }) {
    return ui_theme(session.game<Game>());
  } else {
    return {};
  }
}

// `Call` is a lambda that calls one of the game's screens with whatever it is given, if that compiles.
template <class Game, class Call>
OwnScreens::Show screen_of(Call /*call*/) {
  using Settings = typename Game::Settings;
  if constexpr (std::is_invocable_v<Call, const Game&, Screen&, const Settings&>) {
    return [](Screen& screen) {
      Call()(screen.session().game<Game>(), screen, screen.session().settings().as<Settings>());
    };
  } else if constexpr (std::is_invocable_v<Call, const Game&, Screen&>) {
    return [](Screen& screen) { Call()(screen.session().game<Game>(), screen); };
  } else {
    static_assert(!std::is_invocable_v<Call, Game&, Screen&> && !std::is_invocable_v<Call, Game&, Screen&, Settings&>,
                  "a screen takes the game and its settings as const; it changes choices and progress with edit()");
    return nullptr;
  }
}

template <class Game>
OwnScreens screens_of() {
  OwnScreens own{.title = screen_of<Game>([](auto&... all) -> decltype(title_screen(all...)) { title_screen(all...); }),
                 .pause = screen_of<Game>([](auto&... all) -> decltype(pause_screen(all...)) { pause_screen(all...); }),
                 .over = screen_of<Game>([](auto&... all) -> decltype(over_screen(all...)) { over_screen(all...); }),
                 .theme = theme_of<Game>};
  if constexpr (requires(const Game& game) { std::optional<std::string>(score_table(game, 1)); }) {
    own.score_table = [](const Session& session, int players) {
      return std::optional<std::string>(score_table(session.game<Game>(), players));
    };
  }
  return own;
}

}  // namespace detail
}  // namespace salvo
