#include "runtime/replayed.hpp"
#include "support/quarry.hpp"

namespace salvo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DataFiles : public testing::Test, protected QuarryFolder {
 protected:
  AnySettings with(std::string_view assignment) const {
    AnySettings settings = rules.settings();
    settings.set(assignment);
    return settings;
  }
  void edit(Timeline& timeline, std::string_view text, std::size_t file = 0) const {
    const auto old = data_in(timeline.chosen_settings()).at(file);
    write_file(folder / old->path, text);
    FileWatch watch;
    timeline.reload(read_data(*old, rules, watch));
  }
};

TEST_F(DataFiles, AreReadOnceForASessionAndAsTheyAreNamed) {
  Session session(rules);
  write("yield.txt", "5");
  write("other.txt", ">..\\data/./yield.txt");
  session.tune(with("most=7"));
  session.run(3);
  EXPECT_EQ(session.score(), 3);
  EXPECT_TRUE(Session(rules).fair());
  session.tune(with("yield=data/other.txt"));
  session.step();
  EXPECT_EQ(session.score(), 8);
  EXPECT_THAT(session.settings().toml(), HasSubstr("yield = \"data/other.txt\""));
}

TEST_F(DataFiles, ThatAreMissingBrokenOrOutsideTheAssetsAreRefusedAndChangeNothing) {
  Session session(rules);
  write("broken.txt", "x");
  write("rich.txt", "9");
  const auto error = [&](std::string_view assignment) { return error_of([&] { session.tune(with(assignment)); }); };
  EXPECT_THAT(error("yield=data/none.txt"), HasSubstr("data/none.txt: cannot read"));
  EXPECT_EQ(error("yield=data/broken.txt"), "data/broken.txt:1: there is no digit");
  EXPECT_EQ(error("yield=data/rich.txt"), "the yield is above 8");
  EXPECT_THAT(error("yield=data/../../x.txt"), HasSubstr("../x.txt: it is outside the game's asset folder"));
  session.step();
  EXPECT_EQ(session.score(), 1);
}

TEST_F(DataFiles, HaveOneHashWhateverTheirLineEndings) {
  const auto hash_of = [&](std::string_view text) {
    write("yield.txt", text);
    return Session(rules).settings().as<Quarry::Settings>().yield.hash();
  };
  EXPECT_EQ(hash_of("a\n2\n"), hash_of("\xEF\xBB\xBF"
                                       "a\r\n2"));
  EXPECT_NE(hash_of("a\n2\n"), hash_of("a2\n"));
}

TEST_F(DataFiles, ComeBackAsTheyWereInARewindAndPlayOnAsTheyAre) {
  Recorded game(rules, {});
  game.play(100);
  edit(game.timeline, "2");
  game.play(100);
  edit(game.timeline, "3");
  game.timeline.tune(with("most=7"));
  game.play(100);
  game.timeline.seek(0);
  game.timeline.seek(300);
  EXPECT_EQ(game.session.score(), 600);
  EXPECT_THAT(game.timeline.notes(), testing::IsEmpty());
  game.timeline.seek(50);
  game.timeline.play();
  EXPECT_EQ(game.session.score(), 53);
}

TEST_F(DataFiles, MarkedRestartWaitForTheNextGame) {
  write("bonus.txt", "1");
  Timeline timeline(rules, {.settings = with("bonus=data/bonus.txt")});
  edit(timeline, "2", 1);
  timeline.play();
  EXPECT_EQ(timeline.session().score(), 101);
  timeline.session().tap("restart");
  timeline.play();
  timeline.play();
  EXPECT_EQ(timeline.session().score(), 201);
}

TEST_F(DataFiles, AreNamedByAReplayThatHadOtherVersions) {
  Recorded game(rules, {});
  game.play(70);
  game.expect_replay_verifies();
  write("yield.txt", "4");
  EXPECT_THAT(notes_of(rules, game.text()), ElementsAre("it was recorded with another version of data/yield.txt"));

  Recorded edited(rules, {});
  edited.play(10);
  edit(edited.timeline, "5");
  edited.play(10);
  write("yield.txt", "4");
  EXPECT_THAT(notes_of(rules, edited.text()), ElementsAre("it was recorded with another version of data/yield.txt"));
}

TEST_F(DataFiles, AreNamedByASavedRunThatHadOtherVersions) {
  Session first(rules);
  first.run(5);
  const SavedRun run(first, {});
  Session same(rules);
  EXPECT_THAT(run.restore(same), testing::IsEmpty());
  write("yield.txt", "4");
  Session later(rules);
  EXPECT_THAT(run.restore(later), ElementsAre("it was saved with another version of data/yield.txt"));
  later.step();
  EXPECT_EQ(later.score(), 9);
}

}  // namespace
}  // namespace salvo::test
