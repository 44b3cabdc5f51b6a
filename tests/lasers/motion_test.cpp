#include <gmock/gmock.h>

#include <salvo/sim/motion.hpp>
#include <salvo/sim/pool.hpp>

#include "support/allocations.hpp"
#include "support/helpers.hpp"

namespace salvo {
namespace {

TEST(Easing, EachCurveGoesFrom0To1WithoutAJump) {
  for (std::size_t index = 0; index < enum_names(Ease{}).size(); ++index) {
    SCOPED_TRACE(enum_names(Ease{})[index]);
    const auto ease = static_cast<Ease>(index);
    for (const float before : {0.0F, -3.0F, -forever}) EXPECT_EQ(eased(ease, before), 0);
    for (const float after : {1.0F, 7.0F, forever}) EXPECT_EQ(eased(ease, after), 1);
    for (int i = 0; i < 1000; ++i) {
      const float t = static_cast<float>(i) / 1000;
      ASSERT_NEAR(eased(ease, t), eased(ease, t + 0.001F), 0.02) << t;
    }
  }
}

TEST(Easing, CurvesHaveTheirUsualValues) {
  EXPECT_EQ(eased(Ease::linear, 0.3F), 0.3F);
  EXPECT_EQ(eased(Ease::in, 0.5F), 0.25F);
  EXPECT_EQ(eased(Ease::out, 0.5F), 0.75F);
  EXPECT_EQ(eased(Ease::in_out, 0.25F), 0.125F);
  EXPECT_EQ(eased(Ease::in_out_cubic, 0.75F), 0.9375F);
  EXPECT_EQ(eased(Ease::out_quint, 0.5F), 0.96875F);
  EXPECT_NEAR(eased(Ease::out_sine, 1 / 3.0F), 0.5, 1e-6);
  EXPECT_NEAR(eased(Ease::in_back, 0.42F), -0.1, 1e-3);
  EXPECT_NEAR(eased(Ease::out_bounce, 0.5F), 0.765625, 1e-6);
  EXPECT_GT(eased(Ease::out_elastic, 0.15F), 1.3F);
}

TEST(Easing, ATweenGoesOnFromWhereItIs) {
  Tween<vec2> boss({0, 0});
  EXPECT_TRUE(boss.done(0));
  boss.go({60, 120}, 1, 100, Ease::linear);
  EXPECT_EQ(boss.at(100, 0), vec2(0, 0));
  EXPECT_EQ(boss.at(129), vec2(30, 60));
  EXPECT_FALSE(boss.done(158));
  EXPECT_TRUE(boss.done(159));
  EXPECT_EQ(boss.at(159), vec2(60, 120));
  boss.go({0, 0}, 0.5F, 130, Ease::out);
  EXPECT_EQ(boss.at(130, 0), vec2(30, 60));
  EXPECT_EQ(boss.at(144), vec2(7.5F, 15));
  boss.go({5, 5}, 0, 150);
  EXPECT_EQ(boss.at(150), vec2(5, 5));
}

void next_tick(AnyPool& pool) {
  pool.advance();
  pool.begin_tick();
}

TEST(Easing, APoolTweensAsOneValueDoesAndIsThenLeftAlone) {
  test::on_every_simd([] {
    Pool<Scale, Radius> pool;
    pool.spawn({}, Radius{3});
    pool.spawn({.life = 0.25F}, Radius{3});
    Tween<float> one(0.5F), brief(0.5F);
    one.go(3, 0.5F, 0, Ease::out_back);
    brief.go(3, 0.25F, 0, Ease::out_back);
    for (std::uint32_t now = 0; now < 40; ++now) {
      if (now == 35) pool.all().set(Scale{9});
      tween(pool, column<Scale>, {.from = 0.5F, .to = column<Radius>, .seconds = 0.5F, .ease = Ease::out_back});
      ASSERT_EQ(pool.read<Scale>()[0], now < 35 ? one.at(now) : 9) << now;
      ASSERT_TRUE(now >= 15 || pool.read<Scale>()[1] == brief.at(now)) << now;
      next_tick(pool);
    }
  });
  Pool<Tint> plain;
  EXPECT_THAT(test::error_of([&] { tween(plain, column<Tint>, {}); }), testing::HasSubstr("Column<float>"));
}

Path swoop() { return {.points = {{0, 0}, {20, -10}, {400, 50}, {400, 50}, {420, 300}, {100, 280}}, .speed = 120}; }

TEST(Paths, ASplinePassesThroughItsPointsAtAnEvenSpeed) {
  for (const PathEnd end : {PathEnd::fly_on, PathEnd::loop}) {
    Path path = swoop();
    path.end = end;
    std::vector<float> nearest(path.points.size(), forever);
    float heading = angle_of(path.along(1) - path.along(0));
    for (int pixel = 0; pixel < static_cast<int>(path.length()) + 50; ++pixel) {
      const vec2 at = path.along(static_cast<float>(pixel)), step = path.along(static_cast<float>(pixel + 1)) - at;
      ASSERT_NEAR(length(step), 1, 0.02) << pixel;
      ASSERT_NEAR(angle_between(std::exchange(heading, angle_of(step)), angle_of(step)), 0, 20) << pixel;
      for (std::size_t i = 0; i < nearest.size(); ++i) nearest[i] = std::min(nearest[i], length(at - path.points[i]));
    }
    EXPECT_THAT(nearest, testing::Each(testing::Lt(0.55F)));
  }
}

TEST(Paths, EachEndDoesWhatItSays) {
  Path path{.points = {{0, 0}, {300, 0}, {300, 400}}, .speed = 100, .smooth = false};
  const auto expect_at = [&](float seconds, vec2 place) {
    EXPECT_NEAR(length(path.at(seconds) - place), 0, 0.02) << seconds;
  };
  EXPECT_EQ(path.seconds(), 7);
  expect_at(-1, {-100, 0});
  expect_at(4, {300, 100});
  expect_at(8, {300, 500});
  path.ease = Ease::in;
  expect_at(3.5F, {175, 0});
  EXPECT_NEAR(path.at(8).y, 600, 0.2);
  path.ease = Ease::out;
  expect_at(8, {300, 400});
  path.ease = Ease::linear;
  path.end = PathEnd::stop;
  expect_at(8, {300, 400});
  path.end = PathEnd::loop;
  EXPECT_EQ(path.length(), 1200);
  expect_at(9.5F, {150, 200});
  expect_at(13, {100, 0});
  path.points[1].x = 0;  // an edit shows at once
  EXPECT_EQ(path.length(), 1000);
}

TEST(Paths, APathWithNowhereToGoStandsStill) {
  for (const PathEnd end : {PathEnd::fly_on, PathEnd::stop, PathEnd::loop}) {
    EXPECT_EQ((Path{.end = end}.at(3)), vec2(0));
    EXPECT_EQ((Path{.points = {{4, 5}, {4, 5}}, .ease = Ease::in, .end = end}.at(3)), vec2(4, 5));
    EXPECT_EQ((Path{.points = {{4, 5}, {9, 5}}, .speed = 0, .end = end}.at(3)), vec2(4, 5));
  }
  EXPECT_THAT(test::error_of([] { Path{.points = {{forever, 0}}}.length(); }), testing::HasSubstr("cannot pass"));
  EXPECT_THAT(test::error_of([] { Path{.points = std::vector<vec2>(5000)}.check(); }), testing::HasSubstr("4096"));
}

TEST(Paths, APoolFliesItsShapeFromWhereEachStarts) {
  Path path = swoop();
  path.ease = Ease::in_out_sine;
  Pool<PathTime> pool;
  pool.spawn({.position = {0, 0}});
  pool.spawn({.position = {800, 30}, .kind = 1});
  for (int tick = 1; tick <= 600; ++tick) {
    follow(pool.of_kind(0), path);
    follow(pool.of_kind(1), path, {.pace = 2, .scale = {-1, 1}});
    next_tick(pool);
    const float seconds = static_cast<float>(tick) * tick_seconds;
    ASSERT_NEAR(length(Entity(pool, 0).position() - path.at(seconds)), 0, 0.05) << tick;
    ASSERT_NEAR(length(Entity(pool, 1).position() - vec2(800, 30) - path.at(2 * seconds) * vec2(-1, 1)), 0, 0.05);
  }
}

TEST(Paths, AnHourOfLapsStaysOnThePath) {
  Path path = swoop();
  path.end = PathEnd::loop;
  Pool<PathTime> pool;
  pool.spawn({});
  const auto fly = [&](int ticks) {
    for (; ticks > 0; --ticks) {
      follow(pool, path);
      next_tick(pool);
    }
  };
  fly(2);
  EXPECT_EQ(test::allocations_in([&] { fly(3600 * ticks_per_second); }), 0);
  EXPECT_NEAR(length(Entity(pool, 0).position() - path.at(pool.read<PathTime>()[0])), 0, 0.25);
}

TEST(Paths, GiveOneHashEverywhere) {
  test::hash_everywhere([] {
    Random random(5);
    Pool<PathTime, Scale> pool;
    for (const auto one : pool.spawn(9000, random, {.life = {1, 9}})) one[PathTime{}] = random.uniform(-2, 30);
    Path path = swoop();
    for (int index = 0; index < 22; ++index) {
      path.ease = static_cast<Ease>(index);
      path.end = static_cast<PathEnd>(index / 2 % 3);
      follow(pool, path, {.pace = column<Scale>});
      tween(pool, column<Scale>, {.from = 1, .to = 4, .ease = path.ease});
      next_tick(pool);
    }
    return detail::internals(pool).hash();
  });
}

}  // namespace
}  // namespace salvo
