#include <gmock/gmock.h>

#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/patterns.hpp>
#include <salvo/sim/pool.hpp>
#include <salvo/sim/sequence.hpp>
#include <salvo/sim/spawner.hpp>

#include "support/helpers.hpp"

namespace salvo {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

TEST(Spawner, IsExactOverAnHourAtAnyRate) {
  for (const auto& [rate, expected] : std::vector<std::pair<float, std::int64_t>>{{0.1F, 360},
                                                                                  {1.0F / 3, 1200},
                                                                                  {0.7F, 2520},
                                                                                  {59, 212'400},
                                                                                  {1234.5F, 4'444'200},
                                                                                  {1e6F, 3'600'000'000},
                                                                                  {0, 0},
                                                                                  {-1, 0}}) {
    Spawner spawner;
    std::int64_t total = 0;
    for (int tick = 0; tick < 3600 * 60; ++tick) total += spawner.due(rate);
    EXPECT_EQ(total, expected) << rate;
  }
  EXPECT_THAT(error_of([] { Spawner().due(forever); }), HasSubstr("at most"));
}

TEST(Spawner, AnIntervalEndsOnItsLastTick) {
  for (const int ticks : {1, 6, 7, 120, 420, 3599}) {
    Spawner spawner;
    for (int tick = 1; tick <= 50'000; ++tick) {
      ASSERT_EQ(spawner.every(static_cast<float>(ticks) / 60), tick % ticks == 0 ? 1 : 0) << ticks << " at " << tick;
    }
  }
}

TEST(Spawner, ItsAnswerStandsInForAnInt) {
  Spawner spawner;
  const int plain = spawner.due(120);
  int counted = 0;
  for (int left = spawner.due(180); left > 0; --left) ++counted;
  EXPECT_EQ(plain + counted + (plain > 0 ? spawner.due(60) : 0) + std::min<int>(spawner.due(600), 4), 2 + 3 + 1 + 4);
  EXPECT_TRUE(spawner.every(tick_seconds) && !spawner.every(1));
  const Due three = spawner.due(180);
  EXPECT_EQ(std::vector<char>(three).size(), 3);
  EXPECT_EQ(fmt::format("{}", spawner.due(120)), "2");
}

TEST(Wave, SpreadsItsCountOverItsTimeAndComesAgain) {
  const auto ticks_of = [](const Wave& wave) {
    std::vector<std::uint32_t> ticks;
    for (std::uint32_t now = 0; now < 300; ++now) ticks.insert(ticks.end(), wave.due(now), now);
    return ticks;
  };
  EXPECT_THAT(ticks_of({.count = 2, .start = 1}), ElementsAre(60, 60));
  EXPECT_THAT(ticks_of({.count = 3, .start = 1, .duration = 1}), ElementsAre(60, 80, 100));
  EXPECT_THAT(ticks_of({.count = 2, .start = 1, .duration = 1, .period = 3}), ElementsAre(60, 90, 240, 270));
  EXPECT_THAT(ticks_of({.count = 2, .duration = 6, .period = 2}), ElementsAre(0, 120, 180, 240));
}

// The widest and narrowest gaps in a stream at 900 pixels a second, after `spawn` has run in each of 120 ticks.
Range gaps_of(FunctionRef<void(Pool<>&, Random&, std::uint32_t)> spawn) {
  Pool<> shots;
  Random random;
  for (std::uint32_t now = 0; now < 120; ++now) {
    shots.begin_tick();
    spawn(shots, random, now);
    shots.advance();
  }
  const std::span<const float> x = shots.read<X>();
  Range gaps{forever, 0};
  for (std::size_t i = 1; i < x.size(); ++i)
    gaps = {std::min(gaps.min, x[i - 1] - x[i]), std::max(gaps.max, x[i - 1] - x[i])};
  return gaps;
}

TEST(Streams, AreEvenlySpacedAtAnyRateFromAnySource) {
  const Burst burst{.speed = 900, .angle = 0};
  const Patterns patterns{{{.name = "shot", .speed = 900}}};
  struct OnlyKind {
    float weight = 1;
  };
  for (const float rate : {7.0F, 25.0F, 45.0F, 60.0F, 137.0F, 600.0F}) {
    const auto expect_even = [rate](const char* source, Range gaps) {
      EXPECT_NEAR(gaps.min, 900 / rate, 0.05) << source << " at " << rate;
      EXPECT_NEAR(gaps.max, 900 / rate, 0.05) << source << " at " << rate;
    };
    std::array<Spawner, 4> guns;
    expect_even("due",
                gaps_of([&](Pool<>& shots, Random& random, auto) { shots.spawn(guns[0].due(rate), random, burst); }));
    expect_even("every", gaps_of([&](Pool<>& shots, Random& random, auto) {
                  shots.spawn(guns[1].every(1 / rate), random, burst);
                }));
    expect_even("share_out", gaps_of([&](Pool<>& shots, Random& random, auto) {
                  share_out(guns[2].due(rate), random, std::array<OnlyKind, 1>{},
                            [&](std::size_t, auto count) { shots.spawn(count, random, burst); });
                }));
    expect_even("fire", gaps_of([&](Pool<>& shots, Random& random, auto) {
                  const Due due = guns[3].due(rate);
                  for (int i = 0; i < due; ++i) fire(shots, patterns, "shot", {.age = due.age(i)}, random);
                }));
    expect_even("wave", gaps_of([&](Pool<>& shots, Random& random, std::uint32_t now) {
                  shots.spawn(Wave{.count = static_cast<int>(2 * rate), .duration = 2}.due(now), random, burst);
                }));
    if (rate > ticks_per_second) continue;
    Sequence script;
    expect_even("sequence", gaps_of([&](Pool<>& shots, Random& random, auto) {
                  auto steps = script.run();
                  if (steps.repeat(5, 1 / rate)) fire(shots, patterns, "shot", {.age = steps.age()}, random);
                  steps.loop();
                }));
  }
}

TEST(Streams, ABurstAndASpawnThatIsDueOnATickStartAtTheirOrigin) {
  Pool<> pool;
  Random random;
  Spawner spawner;
  for (std::uint32_t now = 0; now < 600; ++now) {
    for (const Due due : {Due{3}, spawner.every(0.7F), Wave{.count = 4, .period = 1}.due(now)})
      pool.spawn(due, random, {.speed = 900});
  }
  EXPECT_EQ(pool.select<X>([](float x) { return x == 0; }).size(), 1800 + 14 + 40);
}

TEST(Wave, APeriodBetweenTwoTicksDoesNotDrift) {
  int total = 0;
  for (std::uint32_t now = 0; now < 600; ++now) total += Wave{.period = 0.04F}.due(now);
  EXPECT_EQ(total, 250);
}

TEST(Kinds, AreDrawnByWeightAndFoundByName) {
  struct Enemy {
    std::string name;
    float weight;
  };
  const std::vector<Enemy> kinds{{"small", 7}, {"never", 0}, {"large", 3}};
  Random random;
  std::array<int, 3> counts{};
  share_out(100'000, random, kinds, [&](std::size_t kind, int count) { counts.at(kind) += count; });
  EXPECT_NEAR(counts[0], 70'000, 600);
  EXPECT_EQ(counts[0] + counts[2], 100'000);
  EXPECT_EQ(index_named(kinds, "large"), 2);
  EXPECT_EQ(error_of([&] { index_named(kinds, "lrage"); }), "unknown kind 'lrage'; did you mean 'large'?");
}

TEST(Sequence, RunsItsStepsInTurnAndLoops) {
  Sequence sequence;
  std::string log;
  for (int tick = 0; tick < 22; ++tick) {
    char what = '.';
    auto steps = sequence.run();
    steps.wait(2 * tick_seconds);
    if (steps.repeat(2, 3 * tick_seconds)) what = static_cast<char>('0' + steps.count());
    if (steps.until(tick >= 13, 2 * tick_seconds)) what = 'u';
    if (steps.during(2 * tick_seconds)) what = 'd';
    if (steps.once()) what = '!';
    EXPECT_EQ(steps.finished(), tick == 15);
    steps.loop();
    log += what;
  }
  EXPECT_EQ(log, "..0..1..u.u.udd!.0..1.");
}

std::vector<int> ticks_when(int ticks, FunctionRef<bool(Sequence::Steps&)> script) {
  Sequence sequence;
  std::vector<int> found;
  for (int tick = 0; tick < ticks; ++tick) {
    auto steps = sequence.run();
    if (script(steps)) found.push_back(tick);
    steps.loop();
  }
  return found;
}

TEST(Sequence, KeepsItsRhythmRoundALoop) {
  using Steps = Sequence::Steps;
  EXPECT_THAT(ticks_when(40, [](Steps& s) { return s.repeat(3, 0.1F); }), ElementsAre(0, 6, 12, 18, 24, 30, 36));
  EXPECT_THAT(ticks_when(5, [](Steps& s) { return s.during(2 * tick_seconds); }), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(ticks_when(3, [](Steps& s) { return s.once(); }), ElementsAre(0, 1, 2));
  const auto shoot_then_wait = [](Steps& s) {
    const bool shoots = s.once();
    s.wait(0.5F);
    return shoots;
  };
  const auto wait_then_shoot = [](Steps& s) {
    s.wait(0.5F);
    return s.once();
  };
  EXPECT_THAT(ticks_when(100, shoot_then_wait), ElementsAre(0, 30, 60, 90));
  EXPECT_THAT(ticks_when(100, wait_then_shoot), ElementsAre(30, 60, 90));
}

TEST(Sequence, AnIntervalBetweenTwoTicksDoesNotDrift) {
  using Steps = Sequence::Steps;
  const auto after_a_wait = [](Steps& s) {
    s.wait(0.04F);
    return s.once();
  };
  EXPECT_EQ(ticks_when(600, [](Steps& s) { return s.until(false, 0.04F); }).size(), 250);
  EXPECT_EQ(ticks_when(600, [](Steps& s) { return s.repeat(7, 0.04F); }).size(), 250);
  EXPECT_EQ(ticks_when(601, after_a_wait).size(), 250);
}

using Bullets = Pool<Radius, Script, Acceleration, Curve>;

std::vector<float> angles_of(const Pattern& pattern, const Shot& shot = {}) {
  Pool<> pool;
  Random random;
  std::vector<float> angles;
  for (const auto bullet : fire(pool, {{pattern}}, "", shot, random)) angles.push_back(angle_of(bullet.velocity()));
  return angles;
}

auto near(const std::vector<float>& expected) { return Pointwise(FloatNear(0.01F), expected); }

TEST(Patterns, HaveTheirShapes) {
  EXPECT_THAT(angles_of({.count = 4, .angle = 10}), near({10, 100, -170, -80}));
  EXPECT_THAT(angles_of({.shape = Spread::fan, .count = 3, .arc = 40}, {.angle = 90}), near({70, 90, 110}));
  EXPECT_THAT(angles_of({.shape = Spread::fan, .arc = 40, .aimed = true}, {.origin = {5, 5}, .target = {15, -5}}),
              near({-45}));
  EXPECT_THAT(angles_of({.spin = 7}, {.volley = 36'000'003}), near({21}));
  const std::vector<float> spray = angles_of({.shape = Spread::spray, .count = 500, .arc = 30});
  EXPECT_NEAR(std::ranges::min(spray), -15, 0.5);
  EXPECT_NEAR(std::ranges::max(spray), 15, 0.5);
}

TEST(Patterns, SetTheBulletsColumns) {
  Bullets pool;
  Random random;
  const Pattern pattern{
      .speed = {100, 200}, .layers = 3, .offset = 8, .life = 2, .radius = 5, .clip = "orb", .kind = 3};
  fire(pool, {{pattern}}, "", {.origin = {10, 20}}, random);
  EXPECT_THAT(pool.read<Vx>(), ElementsAre(100, 150, 200));
  const auto bullet = *pool.begin();
  EXPECT_EQ(bullet.position(), vec2(18, 20));
  EXPECT_FLOAT_EQ(bullet.life(), 2);
  EXPECT_EQ(std::tuple(bullet.get<Radius>(), bullet.clip(), bullet.kind()), std::tuple(5.0F, "orb", 3));
}

void run(Bullets& pool, const Patterns& patterns, int ticks) {
  Random random;
  for (int tick = 0; tick < ticks; ++tick) {
    pool.begin_tick();
    run_patterns(pool, patterns, {60, 500}, random);
    pool.advance();
  }
}

TEST(Patterns, ABulletStopsAimsAndSplitsOnTime) {
  const Patterns patterns{{{.name = "shard", .shape = Spread::fan, .count = 2, .arc = 90},
                           {.name = "shell",
                            .speed = 60,
                            .changes = {{.after = 1, .speed = 0}, {.after = 0.5, .speed = 120, .aim = true}},
                            .split = "shard",
                            .split_after = 0.5}}};
  test::on_every_simd([&] {
    Bullets pool;
    Random random;
    const auto shell = *fire(pool, patterns, "shell", Shot{}, random).begin();
    run(pool, patterns, 90);
    EXPECT_NEAR(shell.position().x, 60, 0.01);
    run(pool, patterns, 30);
    EXPECT_LT(length(shell.position() - vec2(60, 60)), 0.01);
    run(pool, patterns, 1);
    std::vector<float> angles;
    for (const auto shard : pool) angles.push_back(angle_of(shard.velocity()));
    EXPECT_THAT(angles, near({45, 135}));
  });
}

TEST(Patterns, BulletsAccelerateAndCurve) {
  const Patterns patterns{{{.acceleration = 50, .curve = 90}}};
  Bullets pool;
  Random random;
  const auto bullet = *fire(pool, patterns, "", Shot{}, random).begin();
  run(pool, patterns, 60);
  EXPECT_LT(length(bullet.velocity() - vec2(0, 150)), 0.01);
}

TEST(Patterns, BulletsInFlightSurviveTheirPatternsRemoval) {
  Bullets pool;
  Random random;
  fire(pool, {{{.name = "a"}, {.name = "b", .split = "a"}}}, "b", Shot{}, random);
  run(pool, {}, 120);
  EXPECT_EQ(pool.size(), 1);
}

TEST(Patterns, SplittingPastThePoolsLimitIsCounted) {
  const Patterns patterns{{{.name = "a", .count = 1000}, {.name = "b", .count = 1000, .split = "a"}}};
  Bullets pool({.limit = 2500});
  Random random;
  fire(pool, patterns, "b", Shot{}, random);
  run(pool, patterns, 61);
  EXPECT_EQ(pool.size(), 1500);
  EXPECT_EQ(pool.refused(), 1'000'000 - 1500);
}

TEST(Patterns, FaultsAreRefusedByName) {
  const auto fault = [](const Patterns& patterns) { return error_of([&] { patterns.check(); }); };
  EXPECT_THAT(fault({{{.name = "a", .split = "b"}, {.name = "b", .split = "a"}}}), HasSubstr("'a' splits without end"));
  EXPECT_THAT(fault({{{.name = "a", .count = 5000, .split = "b"}, {.name = "b", .count = 5000}}}),
              HasSubstr("'a' becomes 2.5e+07 bullets"));
  EXPECT_THAT(fault({{{.name = "ring", .split = "rnig"}}}), HasSubstr("did you mean 'ring'"));
  EXPECT_THAT(fault({{{.name = "a"}, {.name = "a"}}}), HasSubstr("two patterns are named 'a'"));
  EXPECT_EQ(fault({{{.name = "a", .split = "b"}, {.name = "b"}}}), "no error");
  EXPECT_THAT(error_of([] { angles_of({.curve = 1}); }), HasSubstr("needs the column Curve"));
}

}  // namespace
}  // namespace salvo
