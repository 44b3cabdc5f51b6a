// When a barrage's emitters, bullets and types end, and when they do not.
#include "patterns/range.hpp"

namespace salvo::test {
namespace {

using testing::ElementsAre;

// `gun` fires ten times a second for ever, and `seed` leaves one behind after a second.
std::string with_guns(std::string_view steps) {
  return with_steps(steps) + R"(
    gun = [{ fire = "dot", repeat = "forever", every = 0.1 }]
    seed = [{ wait = 1 }, { emit = "gun", speed = 0 }, { vanish = true }])";
}

constexpr std::array ways_to_a_gun{
    R"({ emit = "gun", ring = 4, speed = 30 })",
    R"({ emit = "gun", speed = 30 }, { vanish = true })",
    R"({ fire = "red", then = "seed" })",
    R"({ fire = "beam", speed = 0, then = "seed" })",
    R"({ fire = "red", then = [{ wait = 1 }, { emit = "gun" }] })",
    R"({ fire = "red", ring = 2, then = [{ fire = "red", then = [{ do = "seed" }] }] })",
    R"({ emit = [{ fire = "red", then = "seed" }], speed = 9 })",
};

std::uint64_t fired_in(FiringRange& range, int ticks) {
  const std::uint64_t before = range.barrage.bullets.spawned();
  return range.ticks(ticks).barrage.bullets.spawned() - before;
}

TEST(Stopping, EndsEveryEmitterOfARunAndThoseYetToCome) {
  for (const char* steps : ways_to_a_gun) {
    for (const int ticks : {30, 90}) {
      for (const bool all : {false, true}) {
        SCOPED_TRACE(fmt::format("{} after {} ticks", steps, ticks));
        FiringRange range(with_guns(steps));
        const PatternRun run = range.run;
        EXPECT_TRUE(range.ticks(ticks).barrage.running(run));
        all ? range.barrage.stop_all() : range.barrage.stop(range.run);
        EXPECT_FALSE(range.barrage.running(run));
        EXPECT_EQ(fired_in(range, 120), 0);
        EXPECT_EQ(range.barrage.scripts(), 0);
      }
    }
  }
}

TEST(Stopping, LeavesOtherRunsAndTheOtherStepsOfItsBullets) {
  FiringRange range(with_guns(R"({ fire = "red", then = [{ wait = 1 }, { emit = "gun" }, { fire = "red" }] })"));
  const PatternRun other = range.barrage.start(range.file, "main");
  range.ticks(30).barrage.stop(range.run);
  EXPECT_EQ(fired_in(range, 90), 2 + 10);
  EXPECT_TRUE(range.barrage.running(other));
}

TEST(Stopping, ARunIsOverThoughBulletsThatCannotEmitHaveStepsLeft) {
  FiringRange range(with_guns(R"({ fire = "red", then = [{ wait = 1 }, { fire = "dot", then = "gun" }] })"));
  EXPECT_FALSE(range.ticks(5).barrage.running(range.run));
}

TEST(Stopping, AMountedPatternEndsWithItsEntity) {
  for (const char* steps : ways_to_a_gun) {
    for (const int ticks : {30, 90}) {
      SCOPED_TRACE(fmt::format("{} after {} ticks", steps, ticks));
      FiringRange range(with_guns(steps));
      range.barrage.stop(range.run);
      Pool<Identity> planes;
      const PatternRun run = range.barrage.start(range.file, "main", *planes.spawn({}));
      for (int tick = 0; tick < ticks; ++tick) range.ticks(1).barrage.follow(planes);
      EXPECT_TRUE(range.barrage.running(run));
      planes.clear();
      range.barrage.follow(planes);
      EXPECT_FALSE(range.barrage.running(run));
      EXPECT_EQ(fired_in(range, 120), 0);
    }
  }
}

TEST(Stopping, AMountDoesNotHoldBackFreeEmitters) {
  FiringRange range(with_steps(R"({ emit = [{ wait = 1 }, { fire = "dot" }], speed = 30 })"));
  range.barrage.stop(range.run);
  Pool<Identity> planes;
  range.barrage.start(range.file, "main", *planes.spawn({}));
  for (int tick = 0; tick < 61; ++tick) range.ticks(1).barrage.follow(planes);
  EXPECT_THAT(range.distances(), about({30}, 0.6F));
}

FiringRange in_small_field(std::string_view steps) {
  FiringRange range(with_steps(steps));
  range.tick.field = Rect::around({0, 0}, {100, 100});
  return range;
}

TEST(Edges, SpareAStraightLaserThatStartsOutside) {
  for (const char* steps :
       {R"({ fire = "beam", at = [0, -300] })", R"({ fire = "beam", at = [0, -300], speed = 0 })"}) {
    FiringRange range = in_small_field(steps);
    range.ticks(60).barrage.begin_tick();
    EXPECT_TRUE(range.barrage.hits({{0, 0}, 2})) << steps;
    EXPECT_TRUE(range.ticks(100).barrage.lasers.empty()) << steps;
  }
  FiringRange flying = in_small_field(R"({ fire = "beam", speed = 600, life = "forever" })");
  EXPECT_EQ(flying.ticks(50).barrage.lasers.size(), 1);
  EXPECT_EQ(flying.ticks(40).barrage.lasers.size(), 0);
}

TEST(Edges, SpareRidersUntilTheyAreReleased) {
  FiringRange range = in_small_field(R"({ fire = "dot", ring = 24, orbit = 90, offset = 260 })");
  EXPECT_THAT(range.ticks(240).distances(), about(std::vector<float>(24, 260)));
  range.barrage.stop(range.run);
  EXPECT_EQ(range.ticks(2).barrage.bullets.size(), 0);
}

TEST(Edges, TakeOtherBulletsAlikeWhetherOrNotARiderIsOutside) {
  const auto leavers = [](int offset) {
    FiringRange range = in_small_field(fmt::format(
        R"({{ fire = "dot", orbit = 90, offset = {} }}, {{ fire = "dot", ring = 70, offset = 300, speed = -400 }})",
        offset));
    std::vector<float> places;
    for (int tick = 0; tick < 120; ++tick) {
      for (const auto bullet : range.ticks(1).barrage.bullets.removed(Cause::left_field))
        places.insert(places.end(), {static_cast<float>(tick), bullet.position().x, bullet.position().y});
    }
    return places;
  };
  EXPECT_EQ(leavers(10).size(), 3 * 70);
  EXPECT_EQ(leavers(400), leavers(10));
}

// Starts a version of a file that fires one of each of the types a, b and c, for a second.
void start_version(FiringRange& range, std::string_view types) {
  const std::string text =
      fmt::format("[bullets]\n{}\n[patterns]\nmain = [{}]", types, "{ fire = ['a', 'b', 'c'], repeat = 3, life = 1 }");
  range.barrage.start(PatternFile::parse(text, "edited.toml"), "main");
  range.ticks(2);
}

// The radii of the bullets in the order of drawing, which is that of their kinds.
std::vector<float> radii_as_drawn(const Barrage& barrage) {
  std::vector<float> radii;
  for (std::size_t kind = 0; kind < barrage.types().size(); ++kind) {
    for (const auto bullet : barrage.bullets.of_kind(kind)) {
      radii.push_back(bullet.get<Radius>());
      EXPECT_EQ(radii.back(), barrage.types()[kind].radius);
    }
  }
  return radii;
}

TEST(Types, KeepTheOrderOfTheirFileThroughEdits) {
  FiringRange range("patterns.idle = []");
  start_version(range, "a.radius = 1\nb.radius = 2\nc.radius = 3");
  start_version(range, "a.radius = 9\nb.radius = 2\nc.radius = 3");
  EXPECT_THAT(radii_as_drawn(range.barrage), ElementsAre(1, 9, 2, 2, 3, 3));
  start_version(range.ticks(70), "c.radius = 3\nb.radius = 2\na.radius = 9");
  EXPECT_THAT(radii_as_drawn(range.barrage), ElementsAre(3, 2, 9));
  start_version(range, "a.radius = 9\nb.radius = 2\nc.radius = 3");
  EXPECT_THAT(radii_as_drawn(range.barrage), ElementsAre(9, 9, 2, 2, 3, 3));
}

TEST(Types, FollowAnEditThatIsUndoneWhileBothVersionsRun) {
  const std::string_view pattern = "\npatterns.main = [{ fire = ['a', 'b'], repeat = 2, every = 0.1 }]";
  const std::string first = fmt::format("bullets = {{ a.radius = 1, b.radius = 2 }}{}", pattern);
  const std::string second = fmt::format("bullets = {{ b.radius = 2, a.radius = 1 }}{}", pattern);
  FiringRange range(first);
  range.barrage.start(PatternFile::parse(second, "test.toml"), "main");
  EXPECT_EQ(range.barrage.types()[0].name, "b");
  range.ticks(1).barrage.start(range.file, "main");
  EXPECT_THAT(radii_as_drawn(range.ticks(20).barrage), ElementsAre(1, 1, 1, 2, 2, 2));
}

TEST(Types, ThatAreGivenToBulletMlKeepTheirOrder) {
  FiringRange range(with_steps(""));
  const PatternFile old = PatternFile::parse(
      "<bulletml><action label='top'><fire><bullet label='red'/></fire><fire><bullet label='dot'/></fire></action>"
      "</bulletml>",
      "old.xml");
  Barrage alone;
  for (Barrage* barrage : {&range.barrage, &alone}) {
    for (int time = 0; time < 2; ++time) {
      barrage->start(old, "top", {.types = range.file.types()});
      EXPECT_EQ(barrage->types()[0].name, "dot");
      EXPECT_EQ(barrage->types()[1].name, "red");
    }
  }
}

TEST(Types, DoNotPileUpWithEdits) {
  FiringRange range("patterns.idle = []");
  for (int radius = 10; radius < 50; ++radius)
    start_version(range.ticks(70), fmt::format("a.radius = {}\nb.radius = 2\nc.radius = 3", radius));
  EXPECT_EQ(range.barrage.types().size(), 3);
  EXPECT_THAT(radii_as_drawn(range.barrage), ElementsAre(49, 2, 3));
}

}  // namespace
}  // namespace salvo::test
