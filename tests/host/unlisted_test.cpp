#include <salvo/salvo.hpp>

#include "host/launch.hpp"
#include "host/programs.hpp"
#include "salvo/games.hpp"

namespace salvo::test {
namespace {

struct Unlisting {
  struct Settings {
    bool matters = false;
    void fields(auto& f) { f("matters", matters); }
  };
  int waves = 0, timer = 0;

  void fields(auto& f) { f("waves", waves); }
  void tick(Tick&, const Settings& s) { waves += ++timer % 100 == 0 && s.matters ? 1 : 0; }
};

void draw(const Unlisting&, Canvas&) {}

TEST(AMemberMissingFromFields, FailsAHeadlessRunOnlyIfItMatters) {
  const Playable game = playable<Unlisting>(define<Unlisting>({.id = "unlisting"}));
  const auto outcome = [&](const std::string& assignment) {
    return error_of(
        [&] { play(game, {.assignments = {assignment}, .seed = 1, .show = {.ticks = 200, .headless = true}}); });
  };
  EXPECT_EQ(outcome("matters=false"), "no error");
  EXPECT_THAT(outcome("matters=true"), testing::StartsWith("tick 100: 'state.waves' differs"));
}

TEST(AMemberMissingFromFields, IsInNoneOfOurGamesWhichWouldRunSlowerForIt) {
  for (const Playable& game : all_games()) {
    Session session(game.rules, {.autoplay = true});
    session.run(600);
    EXPECT_FALSE(session.has_unlisted_members()) << game.rules.id;
  }
}

}  // namespace
}  // namespace salvo::test
