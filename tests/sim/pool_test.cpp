#include <gmock/gmock.h>

#include <numeric>
#include <salvo/sim/pool.hpp>

#include "support/allocations.hpp"
#include "support/helpers.hpp"

namespace salvo {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

struct Id : Column<int> {};
struct Twice : Column<double> {};
constexpr Rect field{0, 0, 800, 600};

template <class Entities>
std::vector<int> ids(const Entities& entities) {
  std::vector<int> found;
  for (const auto entity : entities) found.push_back(entity.template get<Id>());
  return found;
}

template <class P>
void spawn_ids(P& pool, int count) {
  for (int id = 0; id < count; ++id) pool.spawn({.position = {id % 700, 5}, .velocity = {60, 0}}, Id{id});
}

TEST(Pool, SurvivorsKeepTheirOrderThroughKillsAndCompaction) {
  Pool<Id> pool;
  spawn_ids(pool, 3000);
  pool.select<Id>([](int id) { return id % 1000 != 7; }).kill();
  EXPECT_THAT(ids(pool), ElementsAre(7, 1007, 2007));
  pool.begin_tick();
  pool.begin_tick();
  EXPECT_EQ(pool.slots(), 3);
  EXPECT_THAT(ids(pool), ElementsAre(7, 1007, 2007));
}

TEST(Pool, KillingInsideALoopSkipsNobodyAndKeepsColumnsTogether) {
  Pool<Id, Twice> pool;
  for (int id = 0; id < 10; ++id) pool.spawn({.position = {id, 0}}, Id{id}, Twice{2.0 * id});
  for (const auto entity : pool) {
    if (entity.get<Id>() < 2 || entity.get<Id>() > 7) entity.kill();
    entity.at<Y>() += 1;
  }
  EXPECT_THAT(ids(pool), ElementsAre(2, 3, 4, 5, 6, 7));
  for (const auto entity : pool) {
    EXPECT_EQ(entity.position(), vec2(entity.get<Id>(), 1));
    EXPECT_EQ(entity.get<Twice>(), 2 * entity.get<Id>());
  }
}

TEST(Pool, ALoopSkipsThoseKilledAheadOfItAndThoseSpawnedInIt) {
  Pool<Id> pool;
  spawn_ids(pool, 3);
  std::vector<int> seen;
  for (const auto entity : pool) {
    seen.push_back(entity.get<Id>());
    detail::internals(pool).kill(1);
    for (int i = 0; i < 500; ++i) pool.spawn({}, Id{-1});
  }
  EXPECT_THAT(seen, ElementsAre(0, 2));
  EXPECT_EQ(pool.size(), 1002);
}

TEST(Pool, KillingTwiceRemovesOneAndNewcomersGoLast) {
  Pool<Id> pool;
  spawn_ids(pool, 3);
  EXPECT_TRUE(detail::internals(pool).kill(1));
  EXPECT_FALSE(detail::internals(pool).kill(1));
  pool.begin_tick();
  pool.spawn({}, Id{3});
  EXPECT_THAT(ids(pool), ElementsAre(0, 2, 3));
}

TEST(Pool, ClosingHolesKeepsColumnsOfEveryWidth) {
  test::on_every_simd([] {
    Pool<Id, Twice, Flip> pool;
    Random random;
    for (int id = 0; id < 5000; ++id)
      pool.spawn({.kind = id * 13}, Id{id}, Twice{2.0 * id}, Flip{static_cast<std::uint8_t>(id)});
    pool.all().where([&](auto entity) { return entity[Id{}] > 200 && random.chance(0.5F); }).kill();
    const std::vector<int> survivors = ids(pool);
    pool.begin_tick();
    pool.begin_tick();
    ASSERT_EQ(pool.slots(), survivors.size());
    ASSERT_EQ(ids(pool), survivors);
    for (const auto entity : pool) {
      const int id = entity[Id{}];
      ASSERT_EQ(std::tuple(entity.kind(), entity[Twice{}], entity[Flip{}]), std::tuple(id * 13, 2.0 * id, id % 256));
    }
  });
}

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

TEST(Pool, SpawnsFromItsOwnColumnsAsItGrows) {
  Pool<Id> cells;
  Random random;
  spawn_ids(cells, 100);
  for (int round = 0; round < 10; ++round) {
    const auto own = [&] { return Each<Id>{cells.read<Id>()}; };
    if (round % 2 == 0) cells.spawn_table({.x = cells.read<X>(), .y = cells.read<Y>()}, own());
    if (round % 2 == 1) cells.spawn(cells.size(), random, {}, own(), Each<X>{cells.read<X>()}, Y{5});
  }
  ASSERT_EQ(cells.size(), 102'400);
  for (const auto cell : cells) {
    ASSERT_EQ(cell[Id{}], cell.slot() % 100);
    ASSERT_EQ(cell.position(), vec2(cell[Id{}], 5));
  }
}

TEST(Pool, ColumnsTakeAnyNameAndPairsAsTheyAreWritten) {
  struct Value : Column<int> {};
  struct Goal : Column<vec2> {};
  Pool<Value, Box, Goal> pool;
  for (const Box box : {Box{40, 4}, Box{{40, 4}}, Box{vec2(40, 4)}}) {
    const auto entity = *pool.spawn({}, Value{7}, box, Goal{{1, 2.5}});
    EXPECT_EQ(std::tuple(entity[Value{}], entity[Box{}], entity[Goal{}]), std::tuple(7, vec2(40, 4), vec2(1, 2.5)));
  }
}

TEST(Pool, AHandleFindsNothingInAnotherPool) {
  Pool<Identity> cats, dogs;
  const Handle cat = cats.spawn({})->handle(), dog = dogs.spawn({})->handle();
  EXPECT_TRUE(cats.find(cat) && dogs.find(dog));
  EXPECT_FALSE(cats.find(dog) || dogs.find(cat));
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

TEST(Pool, TheRemovedStayReadableWithTheirCauseUntilTheNextTick) {
  Pool<Id> pool({.margin = 10});
  pool.spawn({.position = {5, 5}, .velocity = {60, 0}}, Id{0})->kill();
  pool.spawn({.position = {5, 5}, .life = tick_seconds}, Id{1});
  pool.spawn({.position = {809.5, 5}, .velocity = {60, 0}}, Id{2});
  pool.spawn({.position = {809, 5}, .velocity = {60, 0}, .life = 2 * tick_seconds}, Id{3});
  const Advanced counts = pool.advance(field);
  spawn_ids(pool, 100);
  EXPECT_EQ(counts.expired, 1);
  EXPECT_EQ(counts.left_field, 1);
  EXPECT_THAT(ids(pool.removed()), ElementsAre(0, 1, 2));
  EXPECT_THAT(ids(pool.removed(Cause::killed)), ElementsAre(0));
  EXPECT_THAT(ids(pool.removed(Cause::expired)), ElementsAre(1));
  EXPECT_THAT(ids(pool.removed(Cause::left_field)), ElementsAre(2));
  EXPECT_EQ((*pool.removed().begin()).position(), vec2(5, 5));
  pool.begin_tick();
  EXPECT_TRUE(pool.removed().empty());
}

TEST(Pool, AReusedSlotKeepsNothingFromItsLastOwner) {
  Pool<Id, Scale, Tint, Health, MaxHealth> pool;
  Random random;
  for (const bool in_bulk : {false, true}) {
    pool.clear();
    pool.begin_tick();
    pool.spawn({.velocity = {1, 2}, .clip = "old", .kind = 3}, Id{4}, Scale{5}, Tint{black}, Health{9})->kill();
    pool.begin_tick();
    const auto entity = in_bulk ? *pool.spawn(1, random, {}, Health{6}).begin() : *pool.spawn({}, Health{6});
    EXPECT_EQ(entity.slot(), 0);
    EXPECT_EQ(entity.velocity(), vec2(0));
    EXPECT_EQ(entity.clip(), "");
    EXPECT_EQ(entity.kind() + entity.get<Id>(), 0);
    EXPECT_EQ(entity.get<Scale>(), 1);
    EXPECT_EQ(entity.get<Tint>(), white);
    EXPECT_EQ(entity.get<MaxHealth>(), 6);
  }
}

TEST(Pool, AHandleStaysDeadHoweverOftenItsSlotIsReused) {
  Pool<Identity> pool;
  const Handle first = pool.spawn({})->handle();
  for (int reuse = 0; reuse < 70'000; ++reuse) {
    pool.clear();
    ASSERT_FALSE(pool.find(first));
    pool.begin_tick();
    const Handle next = pool.spawn({})->handle();
    ASSERT_EQ(pool.find(next)->slot(), 0);
    ASSERT_FALSE(pool.find(first));
  }
  EXPECT_FALSE(pool.find(Handle{}));
}

TEST(Pool, SpawnsPastTheLimitAreCounted) {
  Pool<> pool({.limit = 100});
  Random random;
  EXPECT_EQ(pool.spawn(1'000'000'000'000, random, {}).size(), 100);
  EXPECT_FALSE(pool.spawn({}));
  EXPECT_EQ(pool.size(), 100);
  EXPECT_EQ(pool.refused(), 1'000'000'000'000 - 99);
  EXPECT_THAT(error_of([] { Pool<>({.limit = ~std::size_t{0}}); }), HasSubstr("at most 268435456"));
}

TEST(Pool, ABurstFillsItsRanges) {
  Pool<> pool({.margin = 0});
  Random random(3);
  pool.spawn(20'000, random,
             {.area = Area::ring({50, 60}, {10, 20}),
              .speed = {5, 6},
              .angle = {0, 90},
              .life = {1, 2},
              .clip_offset = {0, 1}});
  int inner = 0;
  vec2 sum{0};
  for (const auto entity : pool) {
    const float distance = length(entity.position() - vec2(50, 60));
    ASSERT_NEAR(distance, 15, 5.001);
    ASSERT_NEAR(length(entity.velocity()), 5.5, 0.501);
    ASSERT_NEAR(angle_of(entity.velocity()), 45, 45.01);
    ASSERT_NEAR(entity.life(), 1.5, 0.501);
    ASSERT_NEAR(entity.clip_age(), 0.5, 0.501);
    inner += distance < 15;
    sum += entity.position();
  }
  EXPECT_NEAR(inner, 20'000.0 * (15 * 15 - 10 * 10) / (20 * 20 - 10 * 10), 250);
  EXPECT_LT(length(sum / 20'000.0F - vec2(50, 60)), 0.3);
}

TEST(Pool, SpawnsFromTheDeadOfAnotherPoolOrItself) {
  Pool<Id> rocks;
  Pool<> drops;
  Random random;
  spawn_ids(rocks, 5);
  auto broken = rocks.select<Id>([](int id) { return id >= 3; });
  EXPECT_EQ(broken.kill(), 2);
  drops.spawn_from(broken, 2, random, {.area = {0, 10}});
  std::vector<vec2> places;
  for (const auto drop : drops) places.push_back(drop.position());
  EXPECT_THAT(places, ElementsAre(vec2(3, 15), vec2(3, 15), vec2(4, 15), vec2(4, 15)));
  EXPECT_EQ(rocks.spawn_from(broken, 500, random, {}).where([](auto rock) { return rock.position().x == 4; }).size(),
            500);
}

TEST(Pool, ASelectionLeavesOutThoseThatHaveDiedSince) {
  Pool<Id> pool;
  spawn_ids(pool, 4);
  auto all = pool.all();
  detail::internals(pool).kill(0);
  EXPECT_EQ(all.size(), 3);
  EXPECT_EQ(std::move(all).where([](auto entity) { return entity[Id{}] != 3; }).size(), 2);
}

TEST(Pool, DamageStopsAtZeroAndKillsOnce) {
  Pool<Health, Flash> pool;
  const auto enemy = *pool.spawn({}, Health{10});
  EXPECT_FALSE(enemy.damage(4));
  EXPECT_GT(enemy.get<Flash>(), pool.clock());
  EXPECT_TRUE(enemy.damage(40));
  EXPECT_EQ(enemy.get<Health>(), 0);
  EXPECT_FALSE(enemy.damage(40));
}

TEST(Pool, AskingForThePlayingClipDoesNotRestartIt) {
  Pool<> pool;
  const auto entity = *pool.spawn({.clip = "walk"});
  pool.advance();
  entity.play("walk");
  EXPECT_EQ(entity.clip_age(), tick_seconds);
  entity.play("die");
  EXPECT_EQ(entity.clip_age(), 0);
  EXPECT_EQ(entity.clip(), "die");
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

TEST(Pool, UpdateReachesEveryEntityOfALargePool) {
  Pool<Id> pool;
  std::vector<float> x(100'000);
  std::iota(x.begin(), x.end(), 0.0F);
  pool.spawn_table({.x = x, .y = x});
  pool.update<Id, const X>([](int& id, float at) { id += static_cast<int>(at); });
  for (const auto entity : pool) ASSERT_EQ(entity.get<Id>(), entity.slot());
}

TEST(Pool, MisuseIsAnErrorThatSaysWhatToDo) {
  Pool<> pool;
  pool.spawn({});
  EXPECT_THAT(error_of([&] { pool.update<X>([&](float&) { pool.spawn({}); }); }), HasSubstr("cannot spawn or kill"));
  const std::array<float, 2> two{};
  EXPECT_THAT(error_of([&] { pool.spawn_table({.x = two}); }), HasSubstr("2 entities, but with 0 values of y"));
  EXPECT_THAT(error_of([&] { detail::internals(pool).edit_column<Twice>("this"); }),
              HasSubstr("this needs the column Twice"));
  pool.advance();
  EXPECT_THAT(error_of([&] { pool.advance(); }), HasSubstr("missing from the game's `fields`"));
  auto old = pool.all();
  pool.begin_tick();
  EXPECT_THAT(error_of([&] { old.kill(); }), HasSubstr("only for its own tick"));
}

void churn(Pool<Id, Identity>& pool, Random& random, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    pool.begin_tick();
    pool.advance(field);
    pool.spawn(2000, random, {.area = field, .speed = {0, 300}, .life = {0.2F, 1}, .clip = tick % 2 ? "a" : "b"});
    pool.spawn({.life = 0.5})->handle();
    pool.of_kind(1).kill();
  }
}

TEST(Pool, ASteadyTickAllocatesNothing) {
  Pool<Id, Identity> pool;
  Random random;
  churn(pool, random, 120);
  EXPECT_EQ(test::allocations_in([&] { churn(pool, random, 60); }), 0);
}

TEST(Pool, APlainBulletTakesUnder48BytesAtEverySize) {
  Pool<> pool;
  Random random;
  pool.spawn(2000, random, {});
  while (pool.size() < 300'000) {
    pool.spawn(997, random, {});
    ASSERT_LE(detail::internals(pool).memory_bytes(), 48 * pool.size());
  }
}

TEST(Pool, APlainBulletTakesUnder48BytesWithItsShareOfTheHoles) {
  for (const int each_tick : {100, 333, 1000}) {
    Pool<> pool;
    Random random;
    for (int tick = 0; tick < 400; ++tick) {
      pool.begin_tick();
      pool.spawn(each_tick, random, {.life = {1, 3}});
      pool.advance();
    }
    EXPECT_LE(detail::internals(pool).memory_bytes(), 48 * pool.size());
  }
}

TEST(Pool, ARestoredSnapshotHasTheSameFuture) {
  Pool<Id, Identity> pool;
  Pool<Id, Identity> restored;
  Random random;
  churn(pool, random, 30);
  std::vector<std::byte> snapshot(detail::internals(pool).snapshot_bytes());
  detail::internals(pool).save(snapshot.data());
  EXPECT_EQ(detail::internals(restored).restore(snapshot.data()), snapshot.data() + snapshot.size());
  Random same = random;
  churn(pool, random, 30);
  churn(restored, same, 30);
  EXPECT_EQ(detail::internals(restored).hash(), detail::internals(pool).hash());
}

TEST(Pool, TheHashSeesLiveValuesOnly) {
  Pool<Id> pool;
  spawn_ids(pool, 5000);
  detail::internals(pool).kill(4000);
  const std::uint64_t before = detail::internals(pool).hash();
  pool.write<Id>()[4000] = -1;
  EXPECT_EQ(detail::internals(pool).hash(), before);
  pool.write<Id>()[4001] = -1;
  EXPECT_NE(detail::internals(pool).hash(), before);
}

}  // namespace
}  // namespace salvo
