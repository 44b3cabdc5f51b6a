// The shell, between a small game and a player whose keyboard layout and gamepads are stood in for.
#include "shell/shell.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <optional>
#include "draw/reference.hpp"

#include "input/stand_in_pad.hpp"
#include "shell/home.hpp"
#include "support/allocations.hpp"

extern "C" {
void* __wrap_alcOpenDevice(const char* /*name*/) { return nullptr; }
// Some of a French keyboard.
const char* __wrap_glfwGetKeyName(int key, int /*scancode*/) {
  return key == GLFW_KEY_W ? "z" : key == GLFW_KEY_A ? "q" : key == GLFW_KEY_SEMICOLON ? "m" : nullptr;
}
}

namespace salvo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Firing scores, and a dash ends the game.
struct Gunner {
  struct Settings {};

  vec2 move{0};
  bool firing = false;
  int confirms = 0;
  void fields(auto& f) {
    f("move", move);
    f("firing", firing);
    f("confirms", confirms);
  }

  void tick(Tick& t, const Settings& /*settings*/) {
    move = t.input.move();
    firing = t.input.held("fire");
    confirms += t.input.pressed("confirm") ? 1 : 0;
    t.score += t.input.pressed("fire") ? 1 : 0;
    t.finished = t.input.pressed("dash");
    t.cues.sound("menu_move");
  }
};

class Shells : public HomeTest {
 protected:
  void open(const ShellOptions& options = {}, const SessionOptions& start = {.title = true}) {
    shell.reset();
    session.emplace(rules, start);
    players.emplace(rules, devices);
    shell.emplace(*session, *players, devices, *sounds, options);
    replaying = options.replaying;
    frame();
  }
  void frame(const std::vector<Event>& events = {}) {
    const std::span<const Event> all = devices.read(events);
    players->follow(*session);
    for (const Event& event : all) {
      if (replaying || players->handle(event, *session)) shell->handle(event);
    }
    session->step();
    shell->follow();
    sounds->present(session->cues());
  }
  void wait(int ticks) {
    while (ticks-- > 0) frame();
  }
  static Event down(std::string_view key) { return {.kind = Event::Kind::press, .control = key}; }
  static Event up(std::string_view key) { return {.kind = Event::Kind::release, .control = key}; }
  void type(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) frame({down(key), up(key)});
    frame();
  }
  void click(vec2 at) {
    frame({{.kind = Event::Kind::press, .control = "mouse_left", .position = at}, up("mouse_left")});
  }
  void push(std::initializer_list<int> buttons) {
    for (const int button : buttons) {
      for (const bool is_down : {true, false}) {
        pad->button(button, is_down);
        frame();
      }
    }
  }
  void open_controls() { type({"down", "enter", "up", "up", "enter"}); }  // from the title screen

  Phase phase() const { return session->phase(); }
  const Gunner& gunner() const { return session->game<Gunner>(); }
  static std::vector<std::int64_t> scores() {
    std::vector<std::int64_t> numbers;
    for (const HighScore& entry : load_scores("gunner", "default").best) numbers.push_back(entry.score);
    return numbers;
  }

  Rules rules = define<Gunner>({.id = "gunner",
                                .view = {480, 600},
                                .actions = {"left", "right", "up", "down", "fire", {"dash", {"q", "pad_x"}}, "wave"}});
  std::optional<Session> session;
  std::optional<test::StandInPad> pad;
  Devices devices;
  std::optional<Sounds> sounds{std::in_place, AssetFiles(), std::nullopt};
  std::optional<Players> players;
  std::optional<Shell> shell;
  bool replaying = false;
};

TEST_F(Shells, KeysLeadFromTitleThroughPlayPauseAndGameOverToARestart) {
  open();
  EXPECT_EQ(phase(), Phase::title);
  type({"enter", "z", "z"});
  EXPECT_EQ(phase(), Phase::playing);
  type({"escape", "z"});
  EXPECT_EQ(phase(), Phase::paused);
  type({"p", "p", "enter"});
  EXPECT_EQ(phase(), Phase::playing);
  EXPECT_EQ(gunner().confirms, 0);  // the menus kept them
  type({"enter", "r", "q"});
  EXPECT_EQ(gunner().confirms, 1);
  EXPECT_EQ(phase(), Phase::over);
  EXPECT_THAT(scores(), ElementsAre(2));
  type({"enter"});
  EXPECT_EQ(phase(), Phase::playing);
  EXPECT_EQ(session->score(), 0);
  EXPECT_FALSE(shell->leaving());
  type({"escape", "up", "enter"});
  EXPECT_TRUE(shell->leaving());
}

TEST_F(Shells, KeysMashedAsTheGameEndsNeitherRestartNorQuit) {
  open();
  type({"enter", "q", "space", "escape", "space"});
  EXPECT_EQ(phase(), Phase::over);
  EXPECT_FALSE(shell->leaving());
  wait(40);
  type({"space"});
  EXPECT_EQ(phase(), Phase::playing);
}

TEST_F(Shells, LosingFocusPausesOnceAndLetsGoOfKeys) {
  open();
  type({"enter"});
  frame({down("right"), down("d")});
  frame({up("d")});
  EXPECT_EQ(gunner().move, vec2(1, 0));
  frame({down("escape"), {.kind = Event::Kind::focus_lost}, up("right"), up("escape")});
  frame({{.kind = Event::Kind::focus_lost}});
  EXPECT_EQ(phase(), Phase::paused);
  type({"enter"});
  EXPECT_EQ(gunner().move, vec2(0));
  frame({{.kind = Event::Kind::focus_lost}});
  EXPECT_EQ(phase(), Phase::paused);
}

TEST_F(Shells, KeysKeepTheirPlaceOnAFrenchKeyboardAndAreNamedAsPrinted) {
  open();
  type({"enter"});
  frame({down("w"), down(""), {.kind = Event::Kind::repeat, .control = "z"}});
  EXPECT_EQ(gunner().move, vec2(0, -1));
  EXPECT_EQ(session->score(), 0);
  EXPECT_THAT(shell->labels("up"), ElementsAre("↑", "Z"));
  EXPECT_THAT(shell->labels("left"), ElementsAre("←", "Q"));
  EXPECT_THAT(shell->labels("wave"), ElementsAre("1"));
}

TEST_F(Shells, APadComesAndGoes) {
  open();
  type({"enter"});
  pad.emplace().axis(SDL_CONTROLLER_AXIS_LEFTX, 0.15F);
  frame();
  EXPECT_FALSE(gunner().firing);
  EXPECT_EQ(gunner().move, vec2(0));
  pad->axis(SDL_CONTROLLER_AXIS_LEFTX, 0.6F);
  frame();
  EXPECT_NEAR(gunner().move.x, 0.5F, 0.01F);
  pad->axis(SDL_CONTROLLER_AXIS_LEFTX, 0.95F);
  pad->axis(SDL_CONTROLLER_AXIS_LEFTY, 0.3F);
  pad->axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
  frame();
  EXPECT_EQ(gunner().move, vec2(1, 0));
  EXPECT_TRUE(gunner().firing);
  EXPECT_THAT(shell->labels("up"), ElementsAre("Stick ↑", "D-pad ↑"));

  pad.reset();
  frame();
  EXPECT_EQ(session->input().move(), vec2(0));
  EXPECT_FALSE(session->input().held("fire"));
  EXPECT_EQ(phase(), Phase::paused);
}

TEST_F(Shells, APadAttachedBeforeStartWorksEveryScreen) {
  pad.emplace().button(SDL_CONTROLLER_BUTTON_A, true);  // still down from the launcher
  open();
  push({SDL_CONTROLLER_BUTTON_A});
  EXPECT_EQ(phase(), Phase::title);
  push({SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_LEFT,
        SDL_CONTROLLER_BUTTON_B});
  EXPECT_EQ(load_preferences().effects, Preferences{}.effects - 10);
  for (const float tremble : {-0.7F, -0.55F, -0.7F, 0.0F}) {
    pad->axis(SDL_CONTROLLER_AXIS_LEFTY, tremble);
    frame();
  }
  push({SDL_CONTROLLER_BUTTON_A});
  EXPECT_EQ(phase(), Phase::playing);
  push({SDL_CONTROLLER_BUTTON_START});
  EXPECT_EQ(phase(), Phase::paused);
  push({SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_X});
  EXPECT_EQ(phase(), Phase::over);
  push({SDL_CONTROLLER_BUTTON_Y});
  EXPECT_EQ(phase(), Phase::playing);
}

TEST_F(Shells, TheMouseWorksTheMenus) {
  open();
  click({5, 5});
  EXPECT_EQ(phase(), Phase::title);
  click({240, 271});  // Options
  click({250, 252});  // the first notch of Music
  EXPECT_EQ(load_preferences().music, 10);
  click({410, 352});  // Language
  EXPECT_EQ(shell->messages()("menu.play").view(), "开始游戏");
  click({240, 458});  // Back
  click({240, 219});  // Play
  EXPECT_EQ(phase(), Phase::playing);
}

TEST_F(Shells, APointerTakesTheFocusOnlyByMoving) {
  const auto point = [&](vec2 at) { frame({{.kind = Event::Kind::pointer, .position = at}}); };
  open();
  point({240, 323});  // the window opens with Quit beneath it
  type({"enter"});
  EXPECT_EQ(phase(), Phase::playing);
  open();
  point({240, 322});
  point({240, 323});
  type({"enter"});
  EXPECT_TRUE(shell->leaving());
}

TEST_F(Shells, LanguageComesFromTheFlagThenThePlayerThenTheSystem) {
  const auto language = [&] { return shell->messages()("menu.language_name"); };
  setenv("LC_ALL", "zh_CN.UTF-8", 1);
  open();
  EXPECT_EQ(language().view(), "中文");
  type({"down", "enter", "down", "down", "down", "right"});
  open();
  EXPECT_EQ(language().view(), "English");
  open({.language = "zh"});
  EXPECT_EQ(language().view(), "中文");
  type({"f11"});
  EXPECT_TRUE(load_preferences().fullscreen);
  EXPECT_EQ(load_preferences().language, "en");
}

TEST_F(Shells, ReboundKeysWorkAreKeptAndCanBeReset) {
  change_bindings("gunner", [](KeysByTable& stored) { stored["actions"]["retired"] = {"k"}; });
  open();
  open_controls();
  type({"enter", "semicolon", "down", "enter", "escape", "down", "down", "down", "enter", "q"});
  EXPECT_THAT(shell->labels("left"), ElementsAre("M"));
  EXPECT_THAT(shell->labels("right"), ElementsAre("→", "D"));
  EXPECT_THAT(shell->labels("fire"), ElementsAre("Q", "Click"));
  EXPECT_THAT(shell->labels("dash"), ElementsAre("Space"));  // in exchange for its only key
  EXPECT_THAT(load_bindings("gunner")["actions"]["left"], ElementsAre("semicolon", "pad_stick_left", "pad_left"));

  open();
  type({"enter"});
  frame({down("semicolon"), down("q")});
  EXPECT_EQ(gunner().move, vec2(-1, 0));
  EXPECT_EQ(session->score(), 1);

  open();
  open_controls();
  type({"up", "up", "enter"});
  EXPECT_THAT(shell->labels("left"), ElementsAre("←", "Q"));
  EXPECT_EQ(load_bindings("gunner")["actions"], (KeysByAction{{"retired", {"k"}}}));
}

TEST_F(Shells, AGameThatIsGivenUpKeepsItsScore) {
  open();
  type({"enter", "z", "escape", "r", "z", "z", "z"});
  EXPECT_THAT(scores(), ElementsAre(1));
  shell.reset();
  EXPECT_THAT(scores(), ElementsAre(3, 1));
}

TEST_F(Shells, ChangedSettingsAndForfeitsSetNoScore) {
  open({}, {.tuned = true});
  type({"z", "q", "enter", "z", "q"});
  open({}, {});
  type({"z"});
  session->forfeit();
  type({"z", "q"});
  EXPECT_THAT(scores(), ElementsAre());
}

TEST_F(Shells, HeadlessRunsAndReplaysTouchNothing) {
  for (const ShellOptions& options : {ShellOptions{.headless = true}, ShellOptions{.replaying = true}}) {
    open(options, {});
    if (!options.headless) type({"z", "p"});  // a headless host has no events
    EXPECT_EQ(session->score(), 0);
    session->tap("fire");
    session->tap("dash");
    frame();
    EXPECT_EQ(phase(), Phase::over);
  }
  type({"escape"});
  EXPECT_TRUE(shell->leaving());
  shell.reset();
  EXPECT_FALSE(std::filesystem::exists(home));
}

TEST_F(Shells, WithoutASoundDeviceAGamePlaysTheSameAndASteadyFrameAllocatesNothing) {
  const auto play = [&](bool mute) {
    shell.reset();
    sounds.emplace(AssetFiles(), mute ? std::nullopt : std::optional(SoundOutput::speakers));
    open();
    type({"enter", "z", "d"});
    return session->hash();
  };
  const std::uint64_t muted = play(true);
  EXPECT_EQ(warnings_of([&] { EXPECT_EQ(play(false), muted); }), "warning: no sound device could be opened\n");
  const std::vector<Event> events{down("d"), up("d")};
  EXPECT_EQ(test::allocations_in([&] { frame(events); }), 0U);
}

TEST_F(Shells, EveryScreenIsDrawnInBothLanguagesAndPlayIsLeftClear) {
  const Art art;
  Canvas canvas(art);
  std::vector<Image> seen;
  const auto picture = [&] {
    const FrameInfo info{.view = session->view(), .messages = &shell->messages()};
    return reference_picture(canvas, {120, 150}, info, [&] { shell->draw(canvas); });
  };
  const auto expect_a_new_screen_after = [&](std::initializer_list<std::string_view> keys) {
    type(keys);
    wait(40);
    Image image = picture();
    EXPECT_EQ(std::ranges::count(seen, image), 0) << "screen " << seen.size();
    seen.push_back(std::move(image));
  };
  seen.emplace_back(120, 150, black);
  for (const char* language : {"en", "zh"}) {
    open({.language = language});
    expect_a_new_screen_after({});
    expect_a_new_screen_after({"down", "enter"});
    expect_a_new_screen_after({"up", "up", "enter"});
    expect_a_new_screen_after({"enter"});
    type({"escape", "escape", "escape", "up", "enter", "z"});
    EXPECT_TRUE(picture() == seen.front());
    expect_a_new_screen_after({"escape"});
    expect_a_new_screen_after({"escape", "q"});
  }
}

TEST_F(Shells, ALongListOfControlsScrollsWithTheFocus) {
  GameInfo info{.id = "gunner", .view = {480, 600}};
  for (int spell = 1; spell <= 20; ++spell) info.actions.push_back({fmt::format("spell_{}", spell), {}});
  rules = define<Gunner>(info);
  open();
  open_controls();
  type({"up", "up", "up"});
  frame({{.kind = Event::Kind::scroll, .scroll = {0, 1}}});
  click({240, 141});  // the first of the ten rows in sight
  type({"k"});
  EXPECT_THAT(shell->labels("spell_14"), ElementsAre("K"));
}

TEST(Bindings, AnUnknownDefaultKeyNamesTheNearest) {
  const std::vector<Action> actions{{"dash", {"left_shfit"}}};
  EXPECT_THAT(test::error_of([&] { Bindings{actions}; }), HasSubstr("did you mean 'left_shift'"));
}

}  // namespace
}  // namespace salvo
