// Advancing, and where an entity began its tick.
#include "sim/pool_test.hpp"

namespace salvo::pool_test {
namespace {

TEST(Pool, WhatIsHeadingIntoTheFieldIsKept) {
  Pool<Id> pool({.margin = 0});
  pool.spawn({.position = {400, -500}, .velocity = {0, 60}}, Id{0});
  pool.spawn({.position = {900, 700}, .velocity = {-60, -60}}, Id{1});
  pool.spawn({.position = {400, -500}, .velocity = {60, 0}}, Id{2});
  pool.spawn({.position = {900, 700}, .velocity = {-60, 60}}, Id{3});
  pool.spawn({.position = {forever, 5}, .velocity = {-60, 0}}, Id{4});
  EXPECT_EQ(pool.advance(field).left_field, 3);
  EXPECT_THAT(ids(pool), ElementsAre(0, 1));
}

TEST(Pool, ShiftingTheOriginKeepsSlowThingsMovingAndIsNotDrawn) {
  Pool<> pool;
  const auto snail = *pool.spawn({.position = {1.1e6F, 0}, .velocity = {3, 0}});
  pool.begin_tick();
  snail.set_position({1.1e6F + 2, 0});
  pool.shift({-1.1e6F, 0});
  EXPECT_EQ(detail::internals(pool).motion().previous_x[0], 0);
  for (int tick = 0; tick < 600; ++tick) {
    pool.begin_tick();
    pool.advance();
  }
  EXPECT_NEAR(snail.position().x, 32, 0.001);
}

// Where drawing finds the first entity at the start of the tick.
float previous_x(const Pool<>& pool) {
  const PoolBase::Motion motion = detail::internals(pool).motion();
  if (motion.fresh[0] & 1) return pool.read<X>()[0];
  return motion.previous_x ? motion.previous_x[0] : pool.read<X>()[0] - pool.read<Vx>()[0] * motion.step_seconds;
}

TEST(Pool, KnowsWhereAnEntityBeganTheTickUnlessItJumped) {
  Pool<> pool;
  const auto entity = *pool.spawn({.position = {500, 0}, .velocity = {600, 0}});
  EXPECT_EQ(previous_x(pool), 500);
  const auto after_tick = [&](FunctionRef<void()> before, FunctionRef<void()> after) {
    entity.teleport({500, 0});
    entity.set_velocity({600, 0});
    pool.begin_tick();
    before();
    pool.advance();
    after();
    return previous_x(pool);
  };
  EXPECT_EQ(after_tick([] {}, [] {}), 500);
  EXPECT_EQ(after_tick([&] { entity.set_position({700, 0}); }, [] {}), 500);
  EXPECT_EQ(after_tick([] {}, [&] { entity.set_position({700, 0}); }), 500);
  EXPECT_EQ(after_tick([] {}, [&] { entity.set_velocity({-600, 0}); }), 500);
  EXPECT_EQ(after_tick([] {}, [&] { entity.teleport({0, 0}); }), 0);
  pool.begin_tick();
  EXPECT_EQ(previous_x(pool), 0) << "a pool that does not advance stands still";
}

}  // namespace
}  // namespace salvo::pool_test
