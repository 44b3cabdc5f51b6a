#include "devtools/config_watch.hpp"

#include "host/playthrough.hpp"
#include "host/programs.hpp"
#include "support/toy.hpp"

namespace salvo::test {
namespace {

class ConfigEdits : public testing::Test {
 protected:
  void start(const std::string& text) {
    write_file(options.config, text);
    timeline.emplace(rules, SessionOptions{.settings = settings_for(rules, options)});
    watch.emplace(rules, options, timeline->chosen_settings());
    wait(2);
  }
  void wait(double seconds) {
    for (int frame = 0; frame < seconds * 60; ++frame) watch->update(1.0 / 60, *timeline);
  }
  void save(const std::string& text, double seconds = 4) {
    write_file(options.config, text);
    wait(seconds);
  }
  void slide(std::string_view assignment) {
    AnySettings settings = timeline->chosen_settings();
    settings.set(assignment);
    timeline->tune(settings);
  }
  const Toy::Settings& in_force() const { return timeline->session().settings().as<Toy::Settings>(); }

  TemporaryFolder folder;
  Rules rules = toy_rules();
  PlayOptions options{.config = folder / "live.toml"};
  std::optional<Timeline> timeline;
  std::optional<ConfigWatch> watch;
};

TEST_F(ConfigEdits, ChangeOnlyTheKeysThatTheyTouch) {
  start("speed = 1\npoints_to_win = 5\n");
  slide("spawn_rate=500");
  slide("points_to_win=6");
  save("speed = 2\npoints_to_win = 5\n", 0.5);
  EXPECT_EQ(in_force().speed, 2);
  EXPECT_EQ(in_force().spawn_rate, 500);
  EXPECT_EQ(in_force().points_to_win, 6);
}

TEST_F(ConfigEdits, ANewKeyOverridesItsSliderEvenWithTheDefault) {
  start("speed = 1\n");
  slide("spawn_rate=500");
  save("speed = 1\nspawn_rate = 60\n");
  EXPECT_EQ(in_force().spawn_rate, 60);
}

TEST_F(ConfigEdits, ARemovedKeyGoesBackToThePresetAndSetStillWins) {
  options.assignments = {"spawn_rate=7"};
  start("speed = 1\nspawn_rate = 2\n");
  save("spawn_rate = 3\n");
  EXPECT_EQ(in_force().speed, 120);
  EXPECT_EQ(in_force().spawn_rate, 7);
}

TEST_F(ConfigEdits, NoStageOfASlowSaveIsApplied) {
  start("speed = 1\nspawn_rate = 2\n");
  std::filesystem::remove(options.config);
  wait(2);
  save("", 2);
  save("speed = 1\n", 2);
  save("speed = 1\nspawn_rate = 5", 0.8);
  EXPECT_EQ(timeline->tunings(), 0U);
  save("speed = 1\nspawn_rate = 500\n");
  EXPECT_EQ(timeline->tunings(), 1U);
  EXPECT_EQ(in_force().spawn_rate, 500);
}

TEST_F(ConfigEdits, ABrokenOneIsReportedOnceAndLosesNoneOfItsChanges) {
  start("speed = 1\n");
  EXPECT_THAT(error_of([&] { save("speed = 2\nwidht = 5\n"); }), testing::HasSubstr("live.toml:2: unknown setting"));
  wait(4);
  EXPECT_EQ(in_force().speed, 1);
  save("speed = 2\nwidth = 500\n");
  EXPECT_EQ(in_force().speed, 2);
}

TEST_F(ConfigEdits, SaveAsMayReplaceTheConfigButNoOtherFileInUse) {
  start("speed = 1\n");
  options.record = folder / "replay";
  const Playthrough run({.rules = rules}, options);
  const auto refusal = [&](const char* name) { return error_of([&] { run.check_files(folder / name); }); };
  EXPECT_EQ(refusal("./live.toml"), "no error");
  EXPECT_THAT(refusal("./replay"), testing::HasSubstr("two outputs"));
}

TEST(ConfigEditsOfLists, LeaveTheSlidersOfOtherItemsAlone) {
  struct Settings {
    std::vector<int> waves{1, 2, 3};
    void fields(Fields& f) { f("waves", waves); }
  };
  const auto after = [](const std::string& text) {
    AnySettings chosen = Settings{{9, 2, 3}}, edited = Settings{};
    edited.read_toml(text, "edit");
    chosen.follow_edit({"", Settings{}}, {text, edited}, "edit");
    return chosen.as<Settings>().waves;
  };
  EXPECT_THAT(after("waves.2 = 4"), testing::ElementsAre(9, 2, 4));
  EXPECT_THAT(after("waves = [5, 6]"), testing::ElementsAre(5, 6));
}

}  // namespace
}  // namespace salvo::test
