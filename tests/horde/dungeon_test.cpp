#include <gmock/gmock.h>

#include <salvo/sim/wall_collision.hpp>

#include <regex>

#include "core/files.hpp"
#include "horde/picture.hpp"
#include "horde/play.hpp"
#include "support/helpers.hpp"

namespace horde {
namespace {

using namespace salvo;

constexpr vec2 cell_center(int column, int row) { return vec2(48 * column + 24, 48 * row + 24); }
constexpr vec2 body{2 * Dungeon::body_radius};

// One imp, and no other monster.
Settings lone_imp() {
  Settings s = only(unarmed(dungeon()), {{.kind = "small"}});
  s.enemies.wave_table = {};
  return s;
}

void put_player(Play& play, vec2 center) { play->player.corner.teleport(center - Player::size / 2.0F); }

TEST(HordeDungeon, AWallStopsThePlayerAndADoorOpensForThemAndShutsBehind) {
  Play play(lone_imp());
  play.step();
  const ivec2 door{45, 26};
  const Tile shut = play->dungeon.doors.at(door);
  EXPECT_TRUE(play->dungeon.walls.solid(door));
  put_player(play, cell_center(43, 26));
  play.hold("right");
  play.run(30);
  EXPECT_FALSE(play->dungeon.walls.solid(door));
  EXPECT_NE(play->dungeon.doors.at(door), shut);
  play.run(600);
  EXPECT_TRUE(play->dungeon.walls.solid(door));
  EXPECT_EQ(play->dungeon.doors.at(door), shut);
  EXPECT_NEAR(play->player.center().x, 68 * 48 - Dungeon::body_radius, 0.1);
}

TEST(HordeDungeon, AMonsterBehindAShutDoorIsSafeFromSpellsAndComesTheLongWayRound) {
  Settings s = lone_imp();
  s.enemies.kinds[small].speed = 400;
  s.player.ranks = {{1, 1, 1, 1}};
  s.spells.nova.interval = s.spells.lightning.interval = s.spells.bolts.interval = 0.05F;
  Play play(s);
  play.step();
  put_player(play, cell_center(43, 26));
  play.first(small).teleport(cell_center(46, 26));
  play.run(300);
  EXPECT_EQ(play.score(), 0);
  play.run(600);
  EXPECT_EQ(play.score(), 1);
}

TEST(HordeDungeon, WithAllItsDoorsShutEveryOpenCellHasARouteToThePlayer) {
  Play play(lone_imp());
  play.step();
  const Walls& walls = play->dungeon.walls;
  for (int index = 0; index < walls.size().x * walls.size().y; ++index) {
    const ivec2 cell{index % walls.size().x, index / walls.size().x};
    if (walls.solid(cell)) continue;
    ASSERT_LT(play->dungeon.routes.distance(walls, walls.rect_of(cell).center()), forever) << cell.x << ", " << cell.y;
  }
}

TEST(HordeDungeon, NobodyIsEverInAWallAndTheTablesWavesCome) {
  Play play({.settings = dungeon(), .autoplay = true, .players = 2});
  while (play.now() < 60 * 60 && play.phase() == Phase::playing) {
    play.step();
    const Walls& walls = play->dungeon.walls;
    for (const auto enemy : play->enemies) ASSERT_FALSE(walls.overlaps(enemy.position(), body)) << play.tick();
    for (const int index : {0, 1})
      ASSERT_FALSE(walls.overlaps(play->hero(index).center(), body - 0.01F)) << play.tick();
  }
  EXPECT_EQ(play->spawned.counts[king], 1);
  EXPECT_EQ(play->spawned.counts[hound], 20);
  EXPECT_GT(play.score(), 100);
}

TEST(HordeDungeon, PlacesCountInAnyLetterCaseAndAMapNeedsAGrave) {
  const test::TemporaryFolder folder;
  std::filesystem::copy(playable().assets() / "dungeon", folder / "dungeon");
  const std::string text = read_file(folder / "dungeon/dungeon.tmx", 1 << 20);
  Rules own = rules();
  own.assets = folder.path();
  const auto score_with_graves_called = [&](const char* name) {
    write_file(folder / "dungeon/dungeon.tmx", std::regex_replace(text, std::regex("\"grave\""), name));
    Session session(own, {.settings = own.settings("dungeon"), .autoplay = true});
    session.run(1200);
    return session.score();
  };
  const std::int64_t usual = score_with_graves_called("\"grave\"");
  EXPECT_GT(usual, 0);
  EXPECT_EQ(score_with_graves_called("\"Grave\""), usual);
  EXPECT_THAT(test::error_of([&] { score_with_graves_called("\"tomb\""); }), testing::HasSubstr("'grave'"));
}

TEST(HordeDungeon, AMapWithoutItsPlacesOrATableWithAnUnknownKindIsRefused) {
  const test::TemporaryFolder folder;
  write_file(folder / "bare.tmx",
             R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>)");
  write_file(folder / "waves.csv", "kind,count\nchasr,1\n");
  Rules own = rules();
  own.assets = folder.path();
  const auto error_with = [&](std::string_view assignment) {
    AnySettings settings = own.settings();
    return test::error_of([&] {
      settings.set(assignment);
      const Session session(own, {.settings = settings});
    });
  };
  EXPECT_THAT(error_with("map=bare.tmx"), testing::HasSubstr("places"));
  EXPECT_THAT(error_with("enemies.wave_table=waves.csv"), testing::HasSubstr("did you mean 'chaser'"));
}

}  // namespace
}  // namespace horde
