// Two players, characters and gold.
#include <gmock/gmock.h>

#include "horde/play.hpp"

namespace horde {
namespace {

using namespace salvo;

SessionOptions for_two(const Settings& settings) { return {.settings = settings, .players = 2}; }

TEST(HordeParty, EachMonsterGoesForTheNearerPlayerAndIsTougher) {
  Play play(for_two(only(unarmed({}), {{.kind = "small"}, {.kind = "chaser"}})));
  play.step();
  const vec2 middle = play->middle();
  play->player.corner.teleport(middle - vec2(200, 0));
  play->partner.corner.teleport(middle + vec2(200, 0));
  play.first(small).teleport(play->player.center() + vec2(100, 0));
  play.first(chaser).teleport(play->partner.center() - vec2(100, 0));
  play.step();
  EXPECT_EQ(play.first(small).velocity(), vec2(-46, 0));
  EXPECT_EQ(play.first(chaser).velocity(), vec2(62, 0));
  EXPECT_EQ(play.first(small).get<Health>(), 15);

  play->partner.health = 0;
  play.step();
  EXPECT_EQ(play.first(chaser).velocity(), vec2(-62, 0));
}

TEST(HordeParty, BothStayInThePictureHoweverTheyWalk) {
  const Settings s = only({}, {});
  Play play(for_two(s));
  for (const char* way : {"left", "up"}) play.hold(way, Input::full, 0);
  for (const char* way : {"right", "down"}) play.hold(way, Input::full, 1);
  play.run(900);
  EXPECT_GT(play->partner.center().x - play->player.center().x, 700);
  const Rect seen = sight(play->middle(), s).grown(-Player::size.x);
  EXPECT_TRUE(seen.contains(play->player.center()) && seen.contains(play->partner.center()));
}

TEST(HordeParty, EachChoosesTheirOwnUpgradeAndALevelRaisesTheFallen) {
  Play play(for_two(only({}, {})));
  play->partner.health = 0;
  play->player.experience = 10;
  play.run(40);
  EXPECT_EQ(play->partner.health, 70);  // half of a knight's
  for (const int chooser : {0, 1}) {
    ASSERT_EQ(play->offer.chooser, chooser);
    Ranks expected = play->hero(chooser).ranks;
    ++expected[play->offer.cards.at(1)];
    play.tap("confirm", 1 - chooser);
    play.step();
    ASSERT_FALSE(play->offer.cards.empty());
    play.tap("confirm", chooser);
    play.run(40);
    EXPECT_EQ(play->hero(chooser).ranks, expected);
  }
  EXPECT_TRUE(play->offer.cards.empty());
}

TEST(HordeParty, ALatecomerCatchesUpAndLeavingNeitherHealsNorHoldsUpTheGame) {
  Play play(only({}, {}));
  play->player.level = 3;
  play->partner.health = 5;
  play.join(1);
  play.run(2);
  EXPECT_EQ(play->offer.chooser, 1);
  EXPECT_EQ(play->partner.level, 2);
  play.leave(1);
  play.run(2);
  EXPECT_TRUE(play->offer.cards.empty());
  EXPECT_EQ(play->partner.level, 1);
  play.join(1);
  play.step();
  EXPECT_EQ(play->partner.health, 5);
}

TEST(HordeParty, OneWhoFallsOrLeavesLosesTheirBladesAndWhatWasFlyingToThem) {
  for (const bool leaves : {false, true}) {
    Play play(for_two(only({}, {{.kind = "king"}})));
    play.run(3);
    ASSERT_EQ(play->orbiters.size(), 2);
    const auto gem = play->gems.spawn({.position = {100, 100}, .velocity = {50, 0}, .kind = flying_to(1)}, Worth{1});
    if (leaves) {
      play.leave(1);
    } else {
      play->partner.health = 1;
      play.first(king).teleport(play->partner.center() + vec2(20, 0));
    }
    play.run(2);
    EXPECT_EQ(play->orbiters.size(), 0);
    EXPECT_EQ(gem->kind(), lying);
    EXPECT_EQ(gem->velocity(), vec2(0));
  }
}

TEST(HordeParty, TheGameEndsWhenNobodyIsLeftStanding) {
  for (const bool leaves : {false, true}) {
    Play play(for_two(only({}, {})));
    play->player.health = 0;
    play.run(5);
    EXPECT_EQ(play.phase(), Phase::playing);
    if (leaves) {
      play.leave(1);
    } else {
      play->partner.health = 0;
    }
    play.step();
    EXPECT_EQ(play.phase(), Phase::over);
  }
}

TEST(HordeCamp, ACharacterBringsItsSpellAndTraitsButNotToClassic) {
  const Party party{.first = Character::sage, .second = Character::firedancer};
  const Purse purse{.perks = {{0, 2}}};
  Play play({.players = 2, .progress = purse, .choices = party});
  EXPECT_THAT(play->player.ranks, testing::ElementsAre(0, 0, 2, 0, 0, 0, 0, 0));
  EXPECT_THAT(play->partner.ranks, testing::ElementsAre(0, 0, 0, 1, 0, 0, 0, 0));
  EXPECT_FLOAT_EQ(play->player.health, 120);
  EXPECT_FLOAT_EQ(play->partner.health, 96);

  Play plain({.settings = classic(), .progress = purse, .choices = party});
  EXPECT_THAT(plain->player.ranks, testing::ElementsAre(1, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(plain->player.health, 100);
}

TEST(HordeCamp, GoldFromAKillOutlastsTheRunAndGreedAddsToIt) {
  Settings s = only({}, {{.kind = "small"}});
  s.enemies.kinds[small].gold = 10;
  Play play({.settings = s, .progress = Purse{.gold = 5, .perks = {{0, 0, 0, 0, 5}}}});
  play.step();
  play.first(small).teleport(play->player.center() + vec2(0, 60));
  play.run(90);
  EXPECT_EQ(play->gold, 20);
  play.tap("restart");
  play.step();
  EXPECT_EQ(play->gold, 0);
  EXPECT_EQ(play->progress.gold, 25);
}

TEST(HordeCamp, APerkHasFiveRanksThatCostMoreAndMore) {
  Purse purse{.gold = 1999};
  std::vector<int> prices;
  for (; purse.can_buy(Perk::might); purse.buy(Perk::might)) prices.push_back(purse.price(Perk::might));
  EXPECT_THAT(prices, testing::ElementsAre(40, 120, 240, 400, 600));
  EXPECT_EQ(purse.gold, 599);
  EXPECT_EQ(purse.perks.percent(Perk::might), 125);
  purse.gold = 39;
  EXPECT_FALSE(purse.can_buy(Perk::vigor));
}

}  // namespace
}  // namespace horde
