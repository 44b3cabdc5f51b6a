// The shell, between a small game and a player whose keyboard layout and gamepads are stood in for.
#include "shell/shell.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <optional>
#include "draw/reference.hpp"

#include "core/files.hpp"
#include "draw/draw_list.hpp"
#include "input/pad_mappings.hpp"
#include "input/stand_in_pad.hpp"
#include "shell/home.hpp"
#include "shell/wording.hpp"
#include "support/allocations.hpp"
#include "support/market_screens.hpp"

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

  Image picture(ivec2 pixels = {120, 150}) {
    const FrameInfo info{.view = session->view(), .messages = &shell->messages()};
    return reference_picture(canvas, pixels, info, [&] { shell->draw(canvas); });
  }
  Rect item(int index) {
    picture({8, 8});  // which lays the page out
    return shell->ui().area(index);
  }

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
  const Art art;
  Canvas canvas{art};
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
  click(item(1).center());                // Options
  click(item(1).center() + vec2(20, 0));  // near the left of Music
  EXPECT_EQ(load_preferences().music, 10);
  click(item(3).center() + vec2(170, 0));  // Language
  EXPECT_EQ(shell->messages()("menu.play").view(), "开始游戏");
  click(item(static_cast<int>(shell->ui().model().state().items.size()) - 1).center());  // Back
  click(item(0).center());                                                               // Play
  EXPECT_EQ(phase(), Phase::playing);
}

TEST_F(Shells, APointerTakesTheFocusOnlyByMoving) {
  const auto point = [&](vec2 at) { frame({{.kind = Event::Kind::pointer, .position = at}}); };
  open();
  const vec2 quit = item(2).center();
  point(quit);  // the window opens with Quit beneath it
  type({"enter"});
  EXPECT_EQ(phase(), Phase::playing);
  open();
  point(quit + 1.0F);
  point(quit);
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
  type({"up", "enter"});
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
  std::vector<Image> seen;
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
  for (std::size_t row = 1; row < rules.actions.size(); ++row) type({"down"});
  const vec2 top_row = item(static_cast<int>(rules.actions.size()) - 10).center();
  frame({{.kind = Event::Kind::scroll, .scroll = {0, 1}}});
  click(top_row);
  type({"k"});
  EXPECT_THAT(shell->labels("spell_13"), ElementsAre("K"));
}

TEST_F(Shells, TheTitleScreenNamesEveryActionOrSaysHowManyItLeavesOut) {
  GameInfo info{.id = "gunner"};
  for (int spells = 1; spells <= 20; ++spells) {
    info.actions.push_back({fmt::format("spell_{}", spells), {}});
    rules = define<Gunner>(info);
    open();
    item(0);
    const std::string& words = shell->ui().model().look().words;
    for (int spell = 1; spell <= std::min(spells, 15); ++spell)
      EXPECT_THAT(words, HasSubstr(fmt::format("Spell {}", spell)));
    EXPECT_THAT(words, HasSubstr(spells <= 14 ? "Pause" : fmt::format("menu.more_actionsi1:{}", spells - 14)));
  }
}

TEST_F(Shells, PauseAndGameOverLeadToTheTitleAndQuitCanBeLeftOut) {
  open({.can_quit = false});
  type({"escape", "enter", "z", "escape", "up", "enter"});
  EXPECT_EQ(phase(), Phase::title);
  type({"enter", "z", "z", "q"});
  wait(40);
  type({"up", "enter"});
  EXPECT_EQ(phase(), Phase::title);
  EXPECT_FALSE(shell->leaving());
  EXPECT_THAT(scores(), ElementsAre(2, 1));
}

class OwnFrontEnd : public Shells {
 protected:
  OwnFrontEnd() {
    rules = game.rules;
    open({.screens = game.screens});
  }
  void open_shop() {
    open({.screens = game.screens}, {});
    type({"b"});
    wait(ui_quiet_ticks);
  }
  const test::Market& market() const { return session->game<test::Market>(); }
  Image whole_picture() {
    const FrameInfo info{.view = session->view(), .messages = &shell->messages()};
    return reference_picture(canvas, {160, 120}, info, [&] { game.draw(*session, canvas); });
  }

  Playable game = playable<test::Market>(define<test::Market>(test::market_info()));
};

TEST_F(OwnFrontEnd, KeysAPadAndTheMouseBuyTheSameInAGameWithoutDirections) {
  const auto expect_a_shield_and_a_closed_shop = [&] {
    wait(2);
    EXPECT_THAT(market().owned, ElementsAre(0, 1, 0));
    EXPECT_FALSE(market().shopping);
    EXPECT_EQ(phase(), Phase::playing);
  };
  open_shop();
  type({"right", "enter", "escape"});
  expect_a_shield_and_a_closed_shop();
  open_shop();
  for (const vec2 at : {vec2(3, 3), session->ui().area(1).center(), session->ui().area(3).center()}) click(at);
  expect_a_shield_and_a_closed_shop();
  pad.emplace();
  open_shop();
  push({SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_B});
  expect_a_shield_and_a_closed_shop();
}

TEST_F(OwnFrontEnd, TheShopIsDrawnAsItWasAfterARestoreAndInAPause) {
  open_shop();
  type({"right", "enter"});
  const Image before = whole_picture();
  Snapshot snapshot;
  session->save(snapshot);
  type({"p"});
  EXPECT_EQ(phase(), Phase::paused);
  EXPECT_TRUE(whole_picture() == before);
  type({"r"});
  EXPECT_FALSE(whole_picture() == before);
  session->restore(snapshot);
  EXPECT_TRUE(whole_picture() == before);
}

TEST_F(OwnFrontEnd, PagesChangeChoicesAndProgressAndGiveTheFocusBack) {
  EXPECT_EQ(picture({40, 30}).at(0, 0), test::market_backdrop);
  type({"down", "right", "down", "down", "enter", "enter", "enter", "escape"});
  item(0);
  EXPECT_EQ(shell->ui().focus(), 3);
  type({"up", "up", "up", "enter", "z"});
  EXPECT_EQ(std::tuple(market().choices.hero, market().progress.gems, market().progress.armour), std::tuple(1, 2, 1));
  EXPECT_EQ(session->score(), 2);
  type({"escape", "down", "down", "enter"});  // Give up
  EXPECT_EQ(phase(), Phase::title);
  EXPECT_EQ(market().progress.armour, 1);
}

TEST_F(OwnFrontEnd, ChoicesPickTheScoreTableAndPracticeHasNone) {
  const auto play = [&](int shots) {
    while (shots-- > 0) type({"z"});
    type({"k"});
    wait(40);
    type({"down", "down", "enter"});
    EXPECT_EQ(phase(), Phase::title);
  };
  type({"enter"});
  play(1);
  type({"down", "right", "up", "enter"});
  play(2);
  type({"down", "down", "enter", "up", "up", "enter"});
  play(3);
  for (const auto& [table, score] : {std::pair{"default", 1}, {"default/witch", 4}}) {
    EXPECT_THAT(load_scores("market", table).best, ElementsAre(testing::Field(&HighScore::score, score)));
  }
}

TEST_F(OwnFrontEnd, ASteadyFrameOfAScreenAllocatesNothing) {
  struct Discard final : Backend {
    std::vector<std::uint32_t> memory = std::vector<std::uint32_t>(1 << 16);
    void begin(const std::shared_ptr<const void>& /*identity*/) override {}
    Block block() override { return {memory.data(), memory.size()}; }
    void submit(const DrawList& /*list*/) override {}
  } backend;
  const auto draw_frame = [&] {
    frame();
    canvas.render(backend, {800, 600}, {.view = session->view(), .messages = &shell->messages()}, [&] {
      game.draw(*session, canvas);
      shell->draw(canvas);
    });
  };
  const auto allocations_after = [&](std::initializer_list<std::string_view> keys) {
    type(keys);
    for (int warming = 0; warming < 3; ++warming) draw_frame();
    return test::allocations_in(draw_frame);
  };
  EXPECT_EQ(allocations_after({}), 0U);
  EXPECT_EQ(allocations_after({"enter", "b"}), 0U);
  EXPECT_EQ(allocations_after({"p"}), 0U);
  EXPECT_EQ(allocations_after({"up", "up", "up", "enter"}), 0U) << "options";
  EXPECT_EQ(allocations_after({"up", "up", "enter"}), 0U) << "controls";
}

TEST_F(OwnFrontEnd, MessagesTakeArgumentsAndPlainTextStaysAsItIs) {
  Messages messages;
  messages.add("en", "buy = '{1} for {0:.1f}, {2:03}'\nsword = 'Sword {{}}'", "a test");
  const auto words = [&](const UiText& text) {
    std::string result;
    reference_picture(canvas, {1, 1}, {.messages = &messages}, [&] { result = in_words(text.code(), canvas).view(); });
    return result;
  };
  EXPECT_EQ(words(tr("buy", 2.26F, tr({"{}", "sword"}), 7)), "Sword {} for 2.3, 007");
  EXPECT_EQ(words("sword"), "sword");
  EXPECT_EQ(words({"{} m3:{}", 1, "{0}"}), "1 m3:{0}");
  EXPECT_THAT(test::error_of([&] { words(tr("buy", 1.0)); }), HasSubstr("message 'buy': argument not found"));
  EXPECT_THAT(test::error_of([&] { words(tr("swrod")); }), HasSubstr("did you mean 'sword'"));
}

TEST_F(Shells, EachOfThreePlayersChangesTheirOwnControlsAndAnOlderFileKeepsItsMeaning) {
  std::filesystem::create_directories(bindings_file("gunner").parent_path());
  write_file(bindings_file("gunner"), R"({"format": 1, "actions": {"left": ["j", "pad_lb"]}})");
  rules = define<Gunner>(
      {.id = "gunner", .view = {480, 600}, .actions = {"left", "right", "up", "down", "fire", "dash"}, .players = 3});
  pad.emplace();
  open();
  type({"f2"});
  push({SDL_CONTROLLER_BUTTON_START});
  EXPECT_EQ(phase(), Phase::title);
  open_controls();  // with Enter, so for the right half
  type({"down", "enter", "a", "escape"});
  push({SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_BACK});
  EXPECT_TRUE(session->present(2));  // Back was bound, and did not make them leave

  open({}, {.players = 3});
  EXPECT_THAT(shell->labels("left", 0), ElementsAre("←"));
  EXPECT_THAT(shell->labels("left", 1), ElementsAre("Q"));
  EXPECT_THAT(shell->labels("left", 2), ElementsAre("Back"));
  EXPECT_EQ(load_bindings("gunner"), (KeysByTable{{"actions", {{"left", {"j", "pad_lb"}}}},
                                                  {"keyboard_left", {{"left", {"left"}}}},
                                                  {"keyboard_right", {{"left", {"a"}}}},
                                                  {"player_3", {{"left", {"pad_back"}}}}}));
  pad.reset();
  frame();
  EXPECT_EQ(phase(), Phase::paused);
}

TEST_F(Shells, WhoHasJoinedShowsInPlayForAMoment) {
  rules = define<Gunner>(
      {.id = "gunner", .view = {480, 600}, .actions = {"left", "right", "up", "down", "fire", "dash"}, .players = 2});
  const Image clear(120, 150, black);
  open({}, {});
  for (const std::string_view key : {"x", "f2"}) {
    type({key});
    EXPECT_FALSE(picture() == clear);
    wait(200);
    EXPECT_TRUE(picture() == clear);
  }
}

TEST_F(Shells, AnUnknownPadIsNamedInPlayAndCanBeSetUpInOptions) {
  const Image clear(120, 150, black);
  open({}, {});
  pad.emplace(test::StandInPad::Model{.known = false});
  frame();
  EXPECT_FALSE(picture() == clear);
  wait(500);
  EXPECT_TRUE(picture() == clear);
  push({5});
  EXPECT_FALSE(picture() == clear);

  type({"escape", "down", "down", "enter", "up", "up", "up", "enter", "left", "down", "enter"});
  EXPECT_EQ(load_pad_preferences().rumble, 90);
  const auto answer = [&](std::vector<int> buttons) {
    buttons.resize(20, 5);  // A, once it is known, skips a control
    for (const int button : buttons) {
      for (const bool is_down : {true, false}) {
        pad->button(button, is_down);
        frame();
        picture({8, 8});
      }
    }
  };
  answer({5, 5, 5, 5, 1, 2});
  type({"enter"});
  answer({5, 0});  // too little to work the menus with
  EXPECT_THAT(read_file(player_mappings_file(), 1000), testing::EndsWith(",Stand-in pad,a:b5,dpup:b1,dpdown:b2,\n"));
  type({"escape", "escape", "escape"});
  push({5});
  EXPECT_EQ(session->score(), 1);
  EXPECT_TRUE(picture() == clear);
}

TEST(Bindings, AnUnknownDefaultKeyNamesTheNearest) {
  const std::vector<Action> actions{{"dash", {"left_shfit"}}};
  EXPECT_THAT(test::error_of([&] { Bindings{actions}; }), HasSubstr("did you mean 'left_shift'"));
}

}  // namespace
}  // namespace salvo
