#include "horde/horde.hpp"

#include <gmock/gmock.h>

#include <set>

#include "draw/reference.hpp"
#include "horde/picture.hpp"
#include "horde/play.hpp"
#include "support/helpers.hpp"

namespace horde {
namespace {

using namespace salvo;
using testing::HasSubstr;

TEST(HordeClassic, TheFieldIs800By600AndThePlayerStaysOnIt) {
  Play play(only(classic(), {}));
  EXPECT_EQ(play.view(), vec2(800, 600));
  play.hold("right");
  play.hold("up");
  play.run(200);
  EXPECT_EQ(play->player.corner.get(), vec2(760, 0));
  EXPECT_EQ(sight(play->player.center(), classic()), (Rect{0, 0, 800, 600}));
}

TEST(HordeClassic, AFallerComesEverySecondFromTheFirstAndChasersByThemselves) {
  Play play(unarmed(classic()));
  const auto fallers = [&] { return play->spawned.counts[small] + play->spawned.counts[large]; };
  for (int expected = 0; expected < 50; ++expected) {
    play.run(59);
    ASSERT_EQ(fallers(), expected);
    play.step();
    ASSERT_EQ(fallers(), expected + 1);
  }
  EXPECT_EQ(play->spawned.counts[chaser], 16);
  EXPECT_EQ(play->enemies.spawned(), 66);
}

TEST(HordeClassic, FallersHaveTheirSharesSizesSpeedsHealthAndPlaces) {
  Settings s = unarmed(classic());
  s.enemies.spawn_rate = 600'000;
  Play play(s);
  play.step();
  ASSERT_EQ(play->enemies.size(), 10'000);
  EXPECT_NEAR(static_cast<double>(play->spawned.counts[small]), 7000, 140);
  EXPECT_EQ(play->spawned.counts[large], 10'000 - play->spawned.counts[small]);

  const auto check = [&](Monster kind, float size, float speed, float health) {
    std::array<double, 5> fifths{};
    const auto all = play->enemies.of_kind(kind);
    for (const auto enemy : all) {
      ASSERT_EQ(enemy.get<Box>(), vec2(size));
      ASSERT_EQ(enemy.velocity(), vec2(0, speed));
      ASSERT_EQ(enemy.get<Health>(), health);
      const vec2 corner = enemy.position() - size / 2;
      ASSERT_NEAR(corner.y, -50 + speed / 60, 1e-4);
      ASSERT_GE(corner.x, 0);
      ASSERT_LE(corner.x, 750);
      fifths[static_cast<int>(corner.x / 150.001F)] += 1.0 / static_cast<double>(all.size());
    }
    EXPECT_THAT(fifths, testing::Each(testing::DoubleNear(0.2, 0.025)));
  };
  check(small, 20, 180, 20);
  check(large, 50, 60, 100);
}

TEST(HordeClassic, AChaserHeadsStraightForThePlayerAndStaysPutOnThem) {
  Play play(only(unarmed(classic()), {{.kind = "chaser"}}));
  play.step();
  EXPECT_EQ(play.first(chaser).get<Box>(), vec2(30));
  EXPECT_EQ(play.first(chaser).get<Health>(), 50);
  const vec2 hero = play->player.center();
  play.first(chaser).teleport(hero - vec2(180, 240));
  play.run(60);
  EXPECT_LT(length(play.first(chaser).position() - (hero - vec2(108, 144))), 0.01);
  play.first(chaser).teleport(hero);
  play.run(5);
  EXPECT_EQ(play.first(chaser).position(), hero);
}

TEST(HordeClassic, AnEnemyBelowTheFieldIsRemovedWithoutScoring) {
  Play play(only(unarmed(classic()), {{.kind = "small"}}));
  play.run(216);  // its top is at 598
  EXPECT_EQ(play->enemies.size(), 1);
  play.step();
  EXPECT_EQ(play->enemies.size(), 0);
  EXPECT_EQ(play.score(), 0);
}

TEST(HordeClassic, AFallerIsRemovedBelowTheFieldWhereverItEntered) {
  Settings s = only(unarmed(classic()), {{.kind = "small"}});
  s.enemies.entry = Entry::around;
  Play play(s);
  play.run(400);  // 1,200 pixels, from at most 300 above the field
  EXPECT_EQ(play->enemies.spawned(), 1);
  EXPECT_EQ(play->enemies.size(), 0);
}

TEST(HordeClassic, ThePlayerFiresAtTheNearestEnemyWhoseHealthStopsAtZeroAndKills) {
  Settings s = only(classic(), {{.kind = "small"}, {.kind = "large"}});
  s.enemies.kinds[small].speed = s.enemies.kinds[large].speed = 0;
  s.spells.bolts.damage = 30;
  Play play(s);
  play.step();
  play.first(large).teleport(play->player.center() + vec2(-70, 0));
  play.first(small).teleport(play->player.center() + vec2(0, 150));
  std::set<float> healths;
  while (play.score() == 0 && play.tick() < 100) {
    healths.insert(play.first(large).get<Health>());
    play.step();
  }
  EXPECT_THAT(healths, testing::ElementsAre(10, 40, 70, 100));
  ASSERT_EQ(play->enemies.removed().size(), 1);
  EXPECT_EQ((*play->enemies.removed().begin()).get<Health>(), 0);
  EXPECT_EQ(play.first(small).get<Health>(), 20);
}

TEST(HordeClassic, AReusedSlotKeepsNothingFromItsLastOwner) {
  Play play(only(unarmed(classic()), {{.kind = "large"}, {.kind = "small", .start = 0.1F}}));
  play.run(2);
  const auto old = play.first(large);
  old.at<Knockback>() = {500, 0};
  old.at<Flip>() = Flip::x;
  old.damage(1000);
  play.run(5);
  const auto heir = play.first(small);
  ASSERT_EQ(heir.slot(), old.slot());
  EXPECT_EQ(heir.get<Health>(), 20);
  EXPECT_EQ(heir.get<MaxHealth>(), 20);
  EXPECT_EQ(heir.get<Box>(), vec2(20));
  EXPECT_EQ(heir.get<Knockback>(), vec2(0));
  EXPECT_EQ(heir.get<Flash>(), 0);
  EXPECT_EQ(heir.get<Flip>(), 0);
  EXPECT_EQ(heir.velocity(), vec2(0, 180));
  EXPECT_EQ(heir.clip(), "creatures/small");
}

TEST(HordeClassic, TouchesWearThePlayerDownToTheEnd) {
  Settings s = only(unarmed(classic()), {{.kind = "chaser"}});
  s.player.invulnerable = false;
  Play play(s);
  play.step();
  play.first(chaser).teleport(play->player.center());
  play.run(30);
  EXPECT_EQ(play->player.health, 90);
  play.run(240);
  EXPECT_EQ(play.phase(), salvo::Phase::playing);
  play.step();
  EXPECT_EQ(play.phase(), salvo::Phase::over);
}

class HordePicture : public testing::Test {
 protected:
  void SetUp() override {
    art.load_folder(playable().assets());
    messages.load(playable().assets() / "messages");
  }
  Image picture_of(const Play& play, ivec2 size) {
    Canvas canvas(art);
    const FrameInfo frame{.view = play.view(), .now = play.now(), .messages = &messages};
    return reference_picture(canvas, size, frame, [&] { playable().draw(play, canvas); });
  }

  Art art;
  Messages messages;
};

TEST_F(HordePicture, AClassicHealthBarIsAsWideAsTheEnemyFiveHighAndTenAboveIt) {
  Play play(only(unarmed(classic()), {{.kind = "small"}, {.kind = "large"}, {.kind = "chaser"}}));
  play.step();
  const std::array<std::pair<Monster, int>, 3> sizes{{{small, 20}, {large, 50}, {chaser, 30}}};
  for (const auto& [kind, size] : sizes) {
    play.first(kind).teleport(vec2(100 + 100 * kind + size / 2, 200 + size / 2));
    play.first(kind).at<Health>() *= 0.4F;
  }
  const Image picture = picture_of(play, {800, 600});
  for (const auto& [kind, size] : sizes) {
    for (int y = -12; y < -3; ++y) {
      for (int x = -2; x < size + 2; ++x) {
        const Color color = picture.at(100 + 100 * kind + x, 200 + y);
        const bool in_bar = x >= 0 && x < size && y >= -10 && y < -5;
        ASSERT_EQ(color == Color::rgb(0x00ff00), in_bar && x < size * 2 / 5) << kind << " at " << x << ", " << y;
        ASSERT_EQ(color == black, in_bar && x >= size * 2 / 5) << kind << " at " << x << ", " << y;
      }
    }
  }
}

TEST_F(HordePicture, EveryKindSpellAndUpgradeHasItsArtAndText) {
  Settings armed;
  armed.player.ranks.fill(1);
  Play play(armed, true);
  while (play->offer.cards.empty() && play.tick() < 3600) {
    play.step();
    if (play.tick() % 20 == 0) picture_of(play, {32, 24});
  }
  EXPECT_NO_THROW(picture_of(play, {32, 24}));
  EXPECT_EQ(play->offer.cards.size(), 3);
  for (const std::string_view perk : perk_names) {
    const std::string name(perk);
    EXPECT_TRUE(art.find("icons/" + name) && messages.has("name." + name) && messages.has("perk." + name)) << name;
  }
  for (const std::string_view character : enum_names(Character{})) {
    const std::string name(character);
    EXPECT_TRUE(art.find("portraits/" + name) && art.find("creatures/" + name + "_run")) << name;
    EXPECT_TRUE(messages.has("character." + name) && messages.has("traits." + name)) << name;
  }
  for (const Settings& s : {Settings(), swarm()}) {
    for (const EnemyKind& kind : s.enemies.kinds) EXPECT_TRUE(art.find(kind.clip) && art.find(kind.death_clip));
  }
  for (const std::string_view upgrade : upgrade_names) {
    const std::string name(upgrade);
    EXPECT_TRUE(art.find("icons/" + name) && messages.has("name." + name) && messages.has("about." + name)) << name;
  }
}

TEST(HordeSettings, AnUnknownKindIsAnError) {
  const AnySettings settings = only({}, {{.kind = "chasr"}});
  EXPECT_THAT(test::error_of([&] { settings.check(); }), HasSubstr("unknown kind 'chasr'; did you mean 'chaser'"));
  EXPECT_THAT(test::error_of([&] { AnySettings(classic()).set("enemies.dragon.speed=1"); }), HasSubstr("dragon"));
}

TEST(HordeCrowd, MonstersAppearOutOfSight) {
  const Settings s = only(unarmed({}), {{.kind = "large", .count = 300}});
  Play play(s);
  play.step();
  EXPECT_EQ(play->enemies.size(), 300);
  EXPECT_EQ(within(play->enemies, Shape::of(sight(play->player.center(), s))).size(), 0);
}

TEST(HordeCrowd, APileOnThePlayerSpreadsOut) {
  Play play(only(unarmed({}), {{.kind = "small", .count = 1000}}));
  play.step();
  const vec2 hero = play->player.center();
  for (const auto enemy : play->enemies) enemy.teleport(hero);
  play.run(240);
  EXPECT_LT(within(play->enemies, hero, 30).size(), 100);
  EXPECT_EQ(within(play->enemies, hero, 500).size(), 1000);
}

TEST(HordeCrowd, APackFromOneSideSurroundsThePlayer) {
  Play play(only(unarmed({}), {{.kind = "hound", .count = 12}}));
  play.step();
  const vec2 hero = play->player.center();
  for (const auto enemy : play->enemies) enemy.teleport(hero + vec2(300, enemy.slot()));
  play.run(270);
  std::set<int> quarters;
  for (const auto enemy : play->enemies)
    quarters.insert(static_cast<int>(angle_of(enemy.position() - hero) + 180) / 90 % 4);
  EXPECT_EQ(quarters.size(), 4);
}

TEST(HordeSpells, EachKillsByItselfAndAKillDropsAGem) {
  for (const Upgrade spell : {bolts, blades, lightning, nova}) {
    Settings s = only(unarmed({}), {{.kind = "small"}});
    s.player.ranks[spell] = 1;
    s.player.magnet = s.enemies.kinds[small].speed = 0;
    Play play(s);
    play.step();
    play.first(small).teleport(play->player.center() + vec2(0, 84));
    play.run(400);
    EXPECT_EQ(play.score(), 1) << upgrade_names[spell];
    EXPECT_EQ(play->gems.size(), 1) << upgrade_names[spell];
  }
}

TEST(HordeSpells, LightningLeapsOnwardsAndEachHitShowsItsDamage) {
  Settings s = only(unarmed({}), {{.kind = "large", .count = 6}});
  s.player.ranks[lightning] = 1;
  s.enemies.kinds[large].speed = 0;
  s.spells.lightning.range = 20;
  Play play(s);
  play.step();
  for (const auto enemy : play->enemies) enemy.teleport(play->player.center() + vec2(100 * enemy.slot(), 0));
  play->enemies.update<X>([](float& x) { x += 1; });
  while (play->numbers.empty() && play.tick() < 2000) play.step();
  EXPECT_THAT(play->enemies.read<Health>(), testing::ElementsAre(115, 115, 115, 115, 160, 160));
  EXPECT_THAT(play->numbers.read<Damage>(), testing::ElementsAre(45, 45, 45, 45));
  EXPECT_EQ(play->arcs.size(), 3);
}

TEST(HordeLevels, TheWorldWaitsForAChoiceOfThreeUpgrades) {
  Play play(only({}, {{.kind = "small"}}));
  play->gems.spawn({.position = play->player.center() + vec2(70, 0)}, Worth{11});
  play.run(30);
  ASSERT_EQ(play->player.level, 2);
  EXPECT_EQ(play->player.experience, 1);
  const std::vector<Upgrade> cards = play->offer.cards;
  EXPECT_EQ(std::set(cards.begin(), cards.end()).size(), 3);

  const std::uint32_t clock = play.now();
  const vec2 monster = play.first(small).position();
  play.run(30);
  play.tap("right");
  play.step();
  EXPECT_EQ(play.ui().focus(), 2);
  play.point(play.ui().area(0).center());
  play.step();
  EXPECT_EQ(play.now(), clock);
  EXPECT_EQ(play.first(small).position(), monster);

  Ranks expected = play->player.ranks;
  ++expected[cards[0]];
  play.tap("confirm");
  play.run(2);
  EXPECT_EQ(play->player.ranks, expected);
  EXPECT_EQ(play.now(), clock + 1);
}

TEST(HordeLevels, WithEverythingAtItsTopRankMightAndVigorAreStillOffered) {
  Settings s = only({}, {});
  s.player.ranks.fill(s.player.top_rank);
  Play play(s);
  play->player.experience = 10;
  play.step();
  EXPECT_THAT(play->offer.cards, testing::UnorderedElementsAre(might, vigor));
}

TEST(HordeLevels, TheAutoplayerLivesToSeeTenThousandWithOpenGroundInView) {
  Play play({}, true);
  while (play.now() < 170 * ticks_per_second && play.phase() == salvo::Phase::playing) play.step();
  EXPECT_EQ(play.phase(), salvo::Phase::playing);
  EXPECT_GT(play->enemies.size(), 10'000);
  EXPECT_GE(play->player.level, 10);
  const Rect seen = sight(play->middle(), {});
  Random random(1);
  int open = 0;
  for (int spot = 0; spot < 200; ++spot) open += within(play->enemies, random.point(seen), 10).empty() ? 1 : 0;
  EXPECT_GT(open, 80);
}

TEST(HordeSwarm, HoldsOverAHundredThousandAndNeverHurts) {
  Play play(swarm());
  play.run(300);
  EXPECT_GT(play->enemies.size(), 100'000);
  EXPECT_GT(play.score(), 0);
  EXPECT_EQ(play->player.health, 100);
}

TEST(HordeSwarm, SettlesAtThePopulationAskedFor) {
  Settings s = swarm();
  s.showcase.population = 1000;
  Play play(s);
  play.run(1200);
  EXPECT_NEAR(static_cast<double>(play->enemies.size()), 1000, 50);
}

}  // namespace
}  // namespace horde
