#include "measure/serial_share.hpp"

#include <gmock/gmock.h>

#include <salvo/detail/parallel.hpp>

#include "scenes/battle.hpp"
#include "scenes/catalog.hpp"

namespace salvo::bench {
namespace {

TEST(SerialShare, CountsOnlyTheTicksOwnThreadOutsideParallelLoops) {
  const auto zone = [](const char* name, std::int64_t from_ms, std::int64_t to_ms, int depth, int thread = 0) {
    return ZoneRecord{name, from_ms * 1'000'000, to_ms * 1'000'000, thread, depth};
  };
  const std::array zones{zone("inner", 3, 4, 3),   zone("parallel", 3, 6, 0, 1), zone("parallel", 2, 7, 2),
                         zone("collide", 1, 9, 1), zone("parallel", 9, 15, 1),   zone("collide", 16, 17, 1),
                         zone("tick", 0, 20, 0)};
  ZoneTimes times;
  add_serial_times(zones, times);
  EXPECT_EQ(times, (ZoneTimes{{"collide", 4}, {"tick", 5}}));
}

TEST(SerialShare, IsMeasuredOnMoreThreadsThanCores) {
  set_threads(16);
  const SerialShare share = measure_serial_share(parse_job("battle:count=150k:world=1"), {1280, 720}, 20);
  set_threads(0);
  EXPECT_EQ(share.threads, 16);
  EXPECT_THAT(to_text(share), testing::ContainsRegex("Serial share +.*% +.* ms"));
  EXPECT_TRUE(share.serial_ms.contains("collide"));
}

TEST(Battle, ItsWorldGrowsWithTheCountWhereHitShapesHaveTheDrawnSize) {
  const vec2 view{1280, 720};
  const BattlePlan few = battle_plan(100, view, 6), many = battle_plan(99'990, view, 6);
  EXPECT_EQ(few.field, view);
  EXPECT_EQ(many.bullets.radius, 3);
  EXPECT_EQ(many.enemies.radius, 6);
  EXPECT_NEAR(many.field.x, 4000, 0.01);  // 10,000 squares of 30 pixels
  EXPECT_NEAR(many.field.y, 2250, 0.01);
  EXPECT_EQ(battle_plan(99'990, view, 0).field, view);
}

}  // namespace
}  // namespace salvo::bench
