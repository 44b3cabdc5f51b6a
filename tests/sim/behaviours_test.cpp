#include <gmock/gmock.h>

#include <limits>
#include <numbers>
#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/collision.hpp>
#include <salvo/sim/pool.hpp>

#include "support/helpers.hpp"

namespace salvo {
namespace {

using testing::HasSubstr;

struct Speed : Column<float> {};
using Movers = Pool<Speed, Rotation, Flip, Sway, Knockback>;
using Mover = Entity<Movers>;

constexpr float dt = tick_seconds;
constexpr vec2 target{40, -30};
constexpr Rect walls{-90, -90, 180, 180};

Movers movers(int count) {
  Movers pool;
  Random random(7);
  for (const auto mover : pool.spawn(count, random, {.area = {-100, -100, 200, 200}, .speed = {1, 300}})) {
    mover.at<Kind>() = static_cast<std::uint16_t>(random.whole(0, 1));
    mover.at<Speed>() = random.chance(0.3F) ? 0 : random.uniform(1, 200);
    mover.at<Knockback>() = random.point({-50, -50, 100, 100});
    mover.at<Flip>() = static_cast<std::uint8_t>(random.whole(0, 3));
  }
  return pool;
}

vec2 turned(vec2 v, float degrees) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  return {v.x * std::cos(radians) - v.y * std::sin(radians), v.x * std::sin(radians) + v.y * std::cos(radians)};
}
float bearing(vec2 v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi_v<float>; }

struct Case {
  const char* name;
  void (*kernel)(const Group&);
  void (*oracle)(Mover, vec2 p, vec2 v, float own);
};

const std::vector<Case> cases{
    {"accelerate", [](const Group& g) { accelerate(g, 30, column<Speed>); },
     [](Mover m, vec2, vec2 v, float own) { m.set_velocity(v + vec2(30, own) * dt); }},
    {"thrust", [](const Group& g) { thrust(g, column<Speed>, 200); },
     [](Mover m, vec2, vec2 v, float own) { m.set_velocity(unit(v) * std::min(length(v) + own * dt, 200.0F)); }},
    {"brake", [](const Group& g) { thrust(g, -6000); },
     [](Mover m, vec2, vec2 v, float) { m.set_velocity(unit(v) * std::max(length(v) - 100, crawl)); }},
    {"drag", [](const Group& g) { drag(g, column<Speed>); },
     [](Mover m, vec2, vec2 v, float own) { m.set_velocity(v * std::max(1 - own * dt, 0.0F)); }},
    {"turn", [](const Group& g) { turn(g, column<Speed>); },
     [](Mover m, vec2, vec2 v, float own) { m.set_velocity(turned(v, own * dt)); }},
    {"home", [](const Group& g) { home(g, target, 1200); },
     [](Mover m, vec2 p, vec2 v, float) {
       m.set_velocity(turned(v, std::clamp(std::remainder(bearing(target - p) - bearing(v), 360.0F), -20.0F, 20.0F)));
     }},
    {"bounce", [](const Group& g) { bounce(g, walls, 0.5); },
     [](Mover m, vec2 p, vec2 v, float) {
       for (const int axis : {0, 1}) v[axis] *= (p + v * dt)[axis] * std::copysign(1.0F, v[axis]) > 90 ? -0.5F : 1;
       m.set_velocity(v);
     }},
    {"chase", [](const Group& g) { chase(g, target, column<Speed>); },
     [](Mover m, vec2 p, vec2, float own) {
       m.set_velocity(unit(target - p) * std::min(own, length(target - p) / dt));
     }},
    {"orbit", [](const Group& g) { orbit(g, target, 90, 60); },
     [](Mover m, vec2 p, vec2, float) {
       m.set_velocity((target + turned(unit(p - target), 1.5) * (length(p - target) + 1) - p) / dt);
     }},
    {"weave", [](const Group& g) { weave(g, 10, 0.2); },
     [](Mover m, vec2 p, vec2 v, float) {
       m.set_position(p + turned(unit(v), 90) * 5.0F);
       m.at<Sway>() = 30;
     }},
    {"knockback", [](const Group& g) { knockback(g, 6); },
     [](Mover m, vec2 p, vec2, float) {
       m.set_position(p + m.get<Knockback>() * dt);
       m.at<Knockback>() *= 0.9F;
     }},
    {"wrap", [](const Group& g) { wrap(g, walls); },
     [](Mover m, vec2 p, vec2, float) { m.set_position({std::remainder(p.x, 180.0F), std::remainder(p.y, 180.0F)}); }},
    {"spin", [](const Group& g) { spin(g, column<Speed>); },
     [](Mover m, vec2, vec2, float own) { m.at<Rotation>() = own * dt; }},
    {"face_forward", [](const Group& g) { face_forward(g, -90); },
     [](Mover m, vec2, vec2 v, float) { m.at<Rotation>() = bearing(v) + 90; }},
    {"face_sideways", [](const Group& g) { face_sideways(g); },
     [](Mover m, vec2, vec2 v, float) {
       m.at<Flip>() = static_cast<std::uint8_t>((m.get<Flip>() & Flip::y) | (v.x < 0 ? Flip::x : 0));
     }},
};

void expect_alike(const Movers& actual, const Movers& expected) {
  for (const auto want : expected) {
    const Entity got(actual, want.slot());
    ASSERT_LT(length(got.position() - want.position()), 1e-3) << want.slot();
    ASSERT_LT(length(got.velocity() - want.velocity()), 1e-2) << want.slot();
    ASSERT_LT(length(got.get<Knockback>() - want.get<Knockback>()), 1e-3);
    ASSERT_NEAR(got.get<Rotation>(), want.get<Rotation>(), 1e-3);
    ASSERT_NEAR(got.get<Sway>(), want.get<Sway>(), 1e-3);
    ASSERT_EQ(got.get<Flip>(), want.get<Flip>());
  }
}

TEST(Behaviours, EachMatchesItsScalarOracleAndLeavesTheUnselectedAlone) {
  for (const Case& behaviour : cases) {
    SCOPED_TRACE(behaviour.name);
    for (const int count : {0, 1, 7, 8, 9, 15, 16, 17, 63, 64, 65, 500}) {
      Movers expected = movers(count);
      for (const auto m : expected.of_kind(1)) behaviour.oracle(m, m.position(), m.velocity(), m.get<Speed>());
      test::on_every_simd([&] {
        Movers actual = movers(count);
        behaviour.kernel(actual.of_kind(1));
        expect_alike(actual, expected);
      });
    }
  }
}

TEST(Behaviours, TogetherTheyGiveOneHashEverywhere) {
  const Movers start = movers(40'000);
  const std::uint64_t hash = test::hash_everywhere([&] {
    Movers pool = start;
    Random random;
    pool.update<X, Y>([](float& x, float& y) { x *= 20, y *= 20; });
    for (const Case& behaviour : cases) {
      pool.begin_tick();
      behaviour.kernel(pool.of_kind(0));
      pool.advance();
    }
    wander(pool.of_kind(1), random, 50);
    surround(pool.of_kind(0), target, 100, column<Speed>);
    home(pool.of_kind(0), pool.of_kind(1), 90);
    separate(pool, 12, 40);
    return detail::internals(pool).hash();
  });
  EXPECT_EQ(hash, 16453217191888060313U);
}

template <class P>
void run(P& pool, int ticks, FunctionRef<void()> steer) {
  for (int tick = 0; tick < ticks; ++tick) {
    pool.begin_tick();
    steer();
    pool.advance();
  }
}

TEST(Behaviours, SeparationMatchesAllPairs) {
  const Movers start = movers(700);
  Movers expected = start;
  for (const auto m : expected.of_kind(1)) {
    vec2 away{0};
    float crowding = 0;
    for (const auto other : start.of_kind(1)) {
      const vec2 apart = m.position() - other.position();
      const float depth = other.slot() == m.slot() ? 0 : std::max(1 - length(apart) / 10, 0.0F);
      away += unit(apart) * depth;
      crowding += depth;
    }
    m.set_velocity(m.velocity() * std::max(1 - crowding, 0.0F) + away * 50.0F / std::max(length(away), 1.0F));
  }
  test::on_every_simd([&] {
    Movers actual = start;
    separate(actual.of_kind(1), 10, 50);
    for (const auto want : expected) ASSERT_LT(length(Entity(actual, want.slot()).velocity() - want.velocity()), 0.2);
  });
}

TEST(Behaviours, AThousandChasersExactlyOnThePlayerSpreadOut) {
  test::hash_everywhere([] {
    Pool<> pool;
    Random random;
    pool.spawn(1000, random, {.area = target});
    run(pool, 60, [&] {
      chase(pool, target, 120);
      separate(pool, 16, 120);
    });
    EXPECT_EQ(pool.size(), 1000) << "a position that is not a number is culled";
    EXPECT_LT(within(pool, target, 16).size(), 200);
    return detail::internals(pool).hash();
  });
}

TEST(Behaviours, AChaserStopsOnItsTarget) {
  Pool<> pool;
  const auto chaser = *pool.spawn({});
  run(pool, 30, [&] { chase(pool, target, 120); });
  EXPECT_LT(length(chaser.position() - target), 1e-4);
  chaser.set_position(target);
  run(pool, 1, [&] { chase(pool, target, 120); });
  EXPECT_EQ(chaser.position(), target);
}

TEST(Behaviours, APackFromOneSideEndsUpEvenlyRoundItsTarget) {
  for (const int count : {3, 12, 200}) {
    Pool<> pack;
    Random random;
    pack.spawn(count, random, {.area = Area::disc(target + vec2(-500, 0), 60)});
    run(pack, 600, [&] { surround(pack, target, 100, 200); });
    std::vector<float> bearings;
    for (const auto member : pack) {
      EXPECT_NEAR(length(member.position() - target), 100, 2);
      bearings.push_back(angle_of(member.position() - target));
    }
    std::ranges::sort(bearings);
    for (int i = 1; i < count; ++i) EXPECT_NEAR(bearings[i] - bearings[i - 1], 360.0 / count, 2);
  }
}

TEST(Behaviours, WanderersSetOffEveryWayAndKeepTheirPace) {
  Pool<> pool;
  Random random;
  pool.spawn(2000, random, {});
  run(pool, 1, [&] { wander(pool, random, 50, 120); });
  const Pool<> before = pool;
  run(pool, 1, [&] { wander(pool, random, 50, 120); });
  vec2 sum{0};
  for (const auto walker : pool) {
    ASSERT_NEAR(length(walker.velocity()), 50, 1e-3);
    ASSERT_NEAR(angle_between(angle_of(walker.velocity()), angle_of(Entity(before, walker.slot()).velocity())), 0,
                2.01);
    sum += walker.velocity();
  }
  EXPECT_LT(length(sum) / 2000, 3);
}

TEST(Behaviours, WrappingIsDrawnAsAJump) {
  Pool<> pool;
  pool.spawn({.position = {10, 10}});
  const auto leaver = *pool.spawn({.position = {800, 10}});
  pool.begin_tick();
  wrap(pool, {0, 0, 800, 600});
  EXPECT_EQ(leaver.position().x, 0);
  EXPECT_EQ(detail::internals(pool).motion().fresh[0], 0b10);
}

TEST(Behaviours, AMissingOrUnsuitableColumnIsNamed) {
  Pool<> plain;
  EXPECT_THAT(test::error_of([&] { spin(plain, 1); }), HasSubstr("spin needs the column Rotation"));
  EXPECT_THAT(test::error_of([&] { chase(plain, {}, column<Speed>); }), HasSubstr("needs the column Speed"));
  EXPECT_THAT(test::error_of([&] { chase(plain, {}, column<Kind>); }), HasSubstr("Column<float>, which Kind is not"));
}

TEST(Behaviours, ARateThatIsNotANumberChangesNothingOnAnyInstructionSet) {
  test::on_every_simd([] {
    Movers pool;
    Random random(7);
    pool.spawn(70, random, {.velocity = {3, 4}});
    turn(pool, std::numeric_limits<float>::quiet_NaN());
    thrust(pool, std::numeric_limits<float>::quiet_NaN());
    for (const auto mover : pool) EXPECT_EQ(mover.velocity(), vec2(3, 4));
  });
}

}  // namespace
}  // namespace salvo
