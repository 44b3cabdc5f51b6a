// --save and --continue, between real processes.
#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "host/programs.hpp"
#include "runtime/saves/saved_run.hpp"
#include "salvo/games.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

class SaveFlags : public testing::Test {
 protected:
  static std::string state_after(const Words& command, std::uint64_t ticks) {
    const Outcome end = run_program(command + Words{"--ticks", std::to_string(ticks), "--state", "-"});
    EXPECT_EQ(std::pair(end.status, end.err), std::pair(0, std::string()));
    return end.out;
  }

  const Words toy{TOY_PROGRAM, "--headless", "--seed", "3"};
  TemporaryFolder folder;
  std::string save = (folder / "tést 游戏.save").string(), replay = (folder / "replay.jsonl").string();
};

TEST_F(SaveFlags, EveryGameAndPresetGoesOnInAnotherProcessAndItsReplayVerifiesInAThird) {
  Random random(1);
  for (const Playable& game : all_games()) {
    for (const Preset& preset : game.rules.presets) {
      SCOPED_TRACE(game.rules.id + " " + preset.name);
      const Words play{SALVO_PROGRAM, "play", game.rules.id, "--headless", "--autoplay"};
      const Words start{"--preset", preset.name, "--seed", "2", "--players", std::to_string(game.rules.players)};
      const int most = preset.name == "default" || preset.name == "classic" ? 1500 : 50;
      const int first = random.whole(0, most);
      state_after(play + start + Words{"--save", save}, first);
      const std::string state = state_after(play + Words{"--continue", save, "--record", replay}, most);
      EXPECT_EQ(state, state_after(play + start, first + most));
      std::filesystem::remove(save);
      const Outcome again = run_program({SALVO_PROGRAM, "replay", replay, "--verify", "--state", "-"});
      EXPECT_EQ(again.out, state);
      EXPECT_EQ(again.err, fmt::format("{}: {} ticks verified\n", replay, most));
    }
  }
}

TEST_F(SaveFlags, TheSameFlagsCanBeGivenAgainAndARunSavedInItsPlace) {
  const Words flags =
      toy + Words{"--set", "speed=7", "--press", "5:left:100", "--press", "60:fire", "--press", "39:up"};
  state_after(flags + Words{"--save", save}, 40);
  state_after(flags + Words{"--continue", save, "--save", save}, 20);
  EXPECT_EQ(state_after(flags + Words{"--continue", save}, 90), state_after(flags, 150));
}

TEST_F(SaveFlags, AReplayCanBeSavedAtAnyTickAndSettingsApplyOnTop) {
  state_after(toy + Words{"--set", "speed=60", "--record", replay}, 100);
  ASSERT_EQ(run_program({TOY_PROGRAM, "replay", replay, "--ticks", "70", "--save", save}).status, 0);
  const Words go_on = toy + Words{"--continue", save, "--set", "spawn_rate=0", "--press", "70:right:60"};
  const std::string state = state_after(go_on, 60);
  EXPECT_EQ(number_in(state, "spawned"), 70);
  EXPECT_NEAR(number_in(state, "player"), 260, 0.01);
  EXPECT_THAT(run_program(go_on + Words{"--print-config"}).out, HasSubstr("speed = 60.0"));
  EXPECT_EQ(run_program({TOY_PROGRAM, "--headless", "--continue", save, "--seed", "4"}).err,
            "warning: --seed changes nothing: the saved run has the seed 3\n");
}

TEST_F(SaveFlags, NoOutputReplacesTheSavedRunAndABadOneIsKept) {
  state_after(toy + Words{"--save", save}, 10);
  const std::string bytes = text_of(save);
  for (const char* output : {"--state", "--record", "--screenshot"}) {
    EXPECT_THAT(run_program(toy + Words{"--continue", save, output, save}).err, HasSubstr("would replace the input"));
  }
  EXPECT_THAT(run_program(toy + Words{"--save", replay, "--record", replay}).err, HasSubstr("two outputs"));
  write_file(save, bytes.substr(0, 500));
  const Outcome damaged = run_program(toy + Words{"--continue", save, "--save", save});
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.err, HasSubstr(save + ": this saved run is damaged: it is cut off after 500 of"));
  EXPECT_EQ(text_of(save), bytes.substr(0, 500));
}

TEST_F(SaveFlags, AWriteThatFailsAtAnySizeLeavesTheEarlierSaveWhole) {
  SKIP_ON_WINDOWS("it has no limit on the size of a file");
  state_after(toy + Words{"--save", save}, 10);
  const std::string bytes = text_of(save);
  for (const char* blocks : {"1", "9", "100"}) {
    const Words limited{"/bin/sh", "-c", fmt::format("ulimit -f {}; exec \"$@\"", blocks), "sh"};
    const Outcome full = run_program(limited + toy + Words{"--preset", "flood", "--ticks", "9", "--save", save});
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr("cannot write"));
    EXPECT_EQ(text_of(save), bytes);
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1) << "a draft was left";
}

TEST_F(SaveFlags, AKillAtAnyMomentOfSavingLeavesAWholeSave) {
  const Words flood = toy + Words{"--set", "spawn_rate=1e6"};
  state_after(flood + Words{"--save", save}, 12);
  const auto files = [&] { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); };
  int killed_in_the_act = 0;
  for (int round = 0; round < 200 && (round < 10 || killed_in_the_act < 3); ++round) {
    const auto before = files();
    const auto written = std::filesystem::last_write_time(save);
    Process saver(flood + Words{"--continue", save, "--ticks", "1", "--save", save});
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (files() == before && std::filesystem::last_write_time(save) == written) {
      ASSERT_LT(std::chrono::steady_clock::now(), limit) << saver.err();
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(round % 10 * 700));
    saver.stop(SIGKILL);
    killed_in_the_act += files() > before ? 1 : 0;
    ASSERT_EQ(error_of([&] { SavedRun(text_of(save), save); }), "no error");
  }
  EXPECT_GE(killed_in_the_act, 3);
}

}  // namespace
}  // namespace salvo::test
