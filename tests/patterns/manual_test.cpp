// The patterns of docs/patterns.md do what it says.
#include "core/files.hpp"
#include "patterns/range.hpp"

namespace salvo::test {
namespace {

FiringRange from_manual(std::string_view name) {
  const std::string page = read_file(SALVO_MANUAL, PatternFile::most_bytes);
  std::string blocks;
  for (std::size_t at = page.find("```toml"); at != std::string::npos; at = page.find("```toml", at)) {
    at = page.find('\n', at);
    blocks += page.substr(at, page.find("```", at) - at);
  }
  return FiringRange(blocks, name);
}

TEST(Manual, EmittersTurnRoundEachOther) {
  FiringRange range = from_manual("spiral");
  range.ticks(61);
  std::vector<vec2> places;
  const PoolBase& emitters = range.barrage.emitters().pool();
  places.reserve(emitters.slots());
  for (std::size_t slot = 0; slot < emitters.slots(); ++slot)
    places.emplace_back(emitters.find_column<X>()[slot], emitters.find_column<Y>()[slot]);
  ASSERT_EQ(places.size(), 1 + 3 + 6);
  EXPECT_LT(length(places[1] - direction(90 + 40) * 90), 0.01);
  EXPECT_LT(length(places[4] - places[1] - direction(90 - 150) * 30), 0.01);
  EXPECT_EQ(range.barrage.bullets.size(), 6 * 13);
}

TEST(Manual, ARingOrbitsAndIsReleased) {
  FiringRange range = from_manual("orbit");
  EXPECT_THAT(range.ticks(61).distances(), about(std::vector<float>(24, 120)));
  EXPECT_LT(length(range.first().position() - vec2(-120, 0)), 0.05);
  EXPECT_THAT(range.ticks(120).distances(), about(std::vector<float>(24, 260)));
  EXPECT_EQ(range.barrage.scripts(), 0);
}

TEST(Manual, BulletsStopChangeAndAim) {
  FiringRange range = from_manual("ambush");
  EXPECT_THAT(range.ticks(55).speeds(), about(std::vector<float>(24, 0)));
  EXPECT_EQ(range.type_of_first(), "rice");
  EXPECT_EQ(range.ticks(10).type_of_first(), "ball");
  for (const auto bullet : range.barrage.bullets)
    EXPECT_LT(length(bullet.velocity() - unit(range.tick.target - bullet.position()) * 180), 0.05);
}

TEST(Manual, BulletsBounceTwiceAndThenLeave) {
  FiringRange range = from_manual("bounce");
  range.tick.field = Rect::around({0, 0}, {400, 200});
  int turns = 0;
  std::vector<vec2> last(7);
  for (int tick = 0; tick < 600; ++tick) {
    for (const auto bullet : range.ticks(1).barrage.bullets) {
      const vec2 product = std::exchange(last[bullet.slot()], bullet.velocity()) * bullet.velocity();
      turns += (product.x < -1 ? 1 : 0) + (product.y < -1 ? 1 : 0);
    }
  }
  EXPECT_EQ(turns, 2 * 7);
  EXPECT_TRUE(range.barrage.bullets.empty());
}

// The ticks in which a point is hit.
std::vector<int> hits_on(FiringRange range, vec2 point) {
  std::vector<int> ticks;
  for (int tick = 0; tick < 300; ++tick) {
    range.barrage.begin_tick();
    if (range.barrage.hits({point, 1})) ticks.push_back(tick);
    range.barrage.advance(range.tick, range.random);
  }
  return ticks;
}

TEST(Manual, ALaserWarnsAndThenSweeps) {
  EXPECT_NEAR(hits_on(from_manual("sweep"), direction(30) * 400).at(0), 49, 1);
  const std::vector<int> below = hits_on(from_manual("sweep"), {0, 800});
  ASSERT_FALSE(below.empty());
  EXPECT_NEAR(below.front(), 48 + 90, 1);
  EXPECT_LE(below.size(), 3);
}

TEST(Manual, CurvedLasersHitAlongTheirTrails) {
  FiringRange range = from_manual("snakes");
  EXPECT_EQ(range.ticks(60).barrage.lasers.size(), 12);
  const auto head = *range.barrage.lasers.begin();
  EXPECT_NEAR(angle_of(head.velocity()), 90 + 49, 0.5);
  EXPECT_NEAR(static_cast<double>(hits_on(from_manual("snakes"), head.position()).size()), 36, 5);
}

TEST(Manual, AStarHasItsPoints) {
  const std::vector<float> speeds = from_manual("star").ticks(1).speeds();
  EXPECT_EQ(std::ranges::count_if(speeds, [](float speed) { return speed > 139; }), 5);
}

}  // namespace
}  // namespace salvo::test
