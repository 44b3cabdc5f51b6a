// Real windows, keys and clicks.
#include <csignal>
#include <salvo/assets/image.hpp>

#include "app/programs.hpp"
#include "support/toy_picture.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

class RealWindow : public testing::Test {
 protected:
  void start(const Words& command, const std::string& title) {
    game.emplace(command + Words{"--seed", "1", "--record", replay, "--state", "-"}, Words{screen.variable()});
    window = screen.focus(title);
  }
  void start_toy(const Words& flags) { start(Words{TOY_PROGRAM, "--ticks", "100000"} + flags, "toy"); }

  // The replay shows what the game has seen so far.
  bool recorded(const std::string& text) {
    return eventually([&] {
      const std::size_t place = text_of(replay).find(text, seen);
      if (place != std::string::npos) seen = place + 1;
      return place != std::string::npos;
    });
  }
  bool next_second() {
    seen = text_of(replay).size();
    return recorded("\"hash\"");
  }
  void move_to(int x, int y) {
    screen.xdotool({"mousemove", "--window", window, std::to_string(x), std::to_string(y)});
  }
  // Dear ImGui looks at the mouse once a frame, so this goes on until the game has seen it.
  bool drag(int x, int y, FunctionRef<bool()> done) {
    return eventually([&] {
      move_to(x, y);
      screen.xdotool(
          {"sleep", "0.05", "mousedown", "1", "mousemove_relative", "2", "0", "sleep", "0.1", "mouseup", "1"});
      return done();
    });
  }
  bool has(const std::string& text) const { return text_of(replay).find(text) != std::string::npos; }

  // Ends the game, checks that its replay comes to the same, and gives its state.
  std::string finish(const char* program = TOY_PROGRAM) {
    const Outcome end = game->stop(SIGTERM);
    EXPECT_EQ(end.status, 128 + SIGTERM) << end.err;
    const Outcome again = run_program({program, "replay", replay, "--verify", "--state", "-"});
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.out, end.out);
    return end.out;
  }

  VirtualScreen screen;
  TemporaryFolder folder;
  std::string replay = folder / "replay.jsonl";
  std::optional<Process> game;
  std::string window;
  std::size_t seen = 0;
};

TEST_F(RealWindow, KeysMoveTheHero) {
  const double start_x = number_in(
      run_program({SALVO_PROGRAM, "play", "shooter", "--headless", "--ticks", "0", "--state", "-"}).out, "x", "player");
  start({SALVO_PROGRAM, "play", "shooter", "--preset", "classic", "--size", "480x650"}, "Shooter");
  screen.xdotool({"key", "Return", "keydown", "Left"});
  ASSERT_TRUE(recorded(R"(["left", 127])"));
  ASSERT_TRUE(next_second() && next_second());
  EXPECT_LT(number_in(finish(SALVO_PROGRAM), "x", "player"), start_x - 50);
  EXPECT_EQ(text_of(game->home() / ".local/share/salvo/shooter/last-replay.jsonl"), text_of(replay));
}

TEST_F(RealWindow, AQuickTapCountsOnceAndARepeatingKeyToo) {
  start_toy({});
  screen.xdotool({"key", "--delay", "0", "z", "keydown", "Up", "sleep", "0.8", "keyup", "Up"});
  ASSERT_TRUE(recorded(R"(["up", 0])"));
  EXPECT_THAT(finish(), HasSubstr(R"("presses": ["fire", "up"])"));
}

TEST_F(RealWindow, LosingTheFocusLetsGoOfKeys) {
  start_toy({});
  screen.xdotool({"keydown", "Right"});
  ASSERT_TRUE(recorded(R"(["right", 127])"));
  const Process other({SALVO_PROGRAM, "play", "snake", "--size", "64x64"}, {screen.variable()});
  screen.focus("Snake");
  ASSERT_TRUE(recorded(R"(["right", 0])"));
  EXPECT_THAT(finish(), HasSubstr(R"("phase": "paused")"));
}

TEST_F(RealWindow, ThePointerAndThePictureFollowAResize) {
  start_toy({"--size", "800x600", "--screenshot", folder / "end.png"});
  move_to(400, 300);
  ASSERT_TRUE(recorded(R"("pointer": [200, 150])"));
  screen.xdotool(
      {"windowsize", "--sync", window, "1", "1", "sleep", "0.1", "windowsize", "--sync", window, "1000", "300"});
  ASSERT_TRUE(next_second());
  move_to(350, 60);
  ASSERT_TRUE(recorded(R"("pointer": [50, 60])"));
  finish();
  const Image picture = load_image(folder / "end.png");
  ASSERT_EQ(picture.size(), ivec2(1000, 300));
  EXPECT_EQ(picture.at(299, 9), black);
  EXPECT_EQ(picture.at(300, 9), toy_sky);
}

TEST_F(RealWindow, DraggingTheSpawnRateSliderRaisesTheCount) {
  start_toy({"--size", "1280x720"});
  screen.xdotool({"key", "F1"});
  ASSERT_TRUE(next_second());
  ASSERT_TRUE(drag(250, 84, [&] { return has(R"("settings": {"spawn_rate": )"); }));
  ASSERT_TRUE(next_second() && next_second());
  const std::string state = finish();
  EXPECT_GT(number_in(state, "live"), 10'000) << "it was about 70";
  EXPECT_GE(number_in(state, "aim"), 0) << "the game followed the pointer onto the panel";
}

TEST_F(RealWindow, DraggingTheTimelineBackAndPlayingOnLeavesAGoodReplay) {
  start_toy({"--size", "1280x720", "--overlay"});
  ASSERT_TRUE(next_second());
  ASSERT_TRUE(drag(300, 617, [&] {
    screen.xdotool({"sleep", "0.1", "key", "F5", "sleep", "0.1"});
    return has("\"rewind\"");
  }));
  EXPECT_LT(number_in(text_of(replay), "rewind"), 30);
  finish();
  EXPECT_FALSE(has("fire")) << "a click on a panel reached the game";
}

TEST_F(RealWindow, AConfigFileIsReadAgainAndABrokenOneChangesNothing) {
  const std::string config = folder / "live.toml";
  const auto warned = [&](const std::string& text) {
    return eventually([&] { return game->err().find(text) != std::string::npos; });
  };
  write_file(config, "speed = 1");
  start_toy({"--size", "200x150", "--config", config});
  ASSERT_TRUE(recorded("\"hash\""));
  write_file(config, "speed = 22");
  ASSERT_TRUE(recorded(R"("settings": {"speed": 22.0})"));
  write_file(config, "speed = ");
  ASSERT_TRUE(warned("live.toml:1: not valid TOML"));
  write_file(config, "speed = 13");
  ASSERT_TRUE(warned("an unlucky speed (back to before the last change of settings)"));
  write_file(config, "clip = 'missing'");
  ASSERT_TRUE(warned("unknown clip 'missing'"));
  ASSERT_TRUE(next_second());
  finish();
}

}  // namespace
}  // namespace salvo::test
