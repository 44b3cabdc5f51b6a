#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/collision.hpp>
#include <salvo/sim/lasers.hpp>

#include "gl/studio.hpp"
#include "support/allocations.hpp"

namespace salvo::test {
namespace {

class LaserPictures : public Studio {
 protected:
  void run_ticks(int ticks, FunctionRef<void()> steer = [] {}) {
    for (; ticks > 0; --ticks) {
      shots.begin_tick();
      trails.begin_tick();
      steer();
      shots.advance();
      leave_trails(shots, trails);
    }
  }
  Image shown(float alpha = 1, const LaserStyle& style = {}) {
    return draw({.alpha = alpha}, [&] {
      canvas.lasers(shots, style);
      canvas.trails(trails, style);
    });
  }
  static Color at(const Image& image, int x, int y) { return image.pixels[static_cast<std::size_t>(y) * 800 + x]; }
  // How many pixels of a column are at least half as red as they can be.
  static int thickness(const Image& image, int x) {
    int count = 0;
    for (int y = 0; y < 600; ++y) count += at(image, x, y).r >= 128 ? 1 : 0;
    return count;
  }

  Pool<Radius, Beam, Rotation, Warning, Trail, Tint, Identity> shots;
  Trails trails;
};

TEST_F(LaserPictures, ALaserIsAsWideAsItHitsInEachTickThatItDoes) {
  shots.spawn({.position = {100, 300}, .life = 1}, Radius{10}, Beam{600}, Warning{0.5F}, Tint{red});
  for (int tick = 0; tick < 59; ++tick) {
    bool hits = false;
    run_ticks(1, [&] { collide(shots, Shape{{400, 300}}, [&](auto) { hits = true; }); });
    for (const float alpha : {0.0F, 1.0F}) {
      const int wide = thickness(shown(alpha, {.core = 0}), 400);
      EXPECT_TRUE(hits ? wide == 20 : tick < 20 || tick == 58 ? wide <= 2 : wide <= 26) << tick << ": " << wide;
    }
    if (tick == 10) {
      EXPECT_GT(at(shown(), 400, 300).r, 60);
      EXPECT_GT(at(shown(), 97, 303).r, 60) << "the glow at the muzzle";
    } else if (tick == 40) {
      EXPECT_THAT(at(shown(), 400, 300), about(white));
      EXPECT_EQ(at(shown(), 400, 312).g, 0);
    }
  }
}

TEST_F(LaserPictures, ASweepIsBlendedBetweenTicks) {
  shots.spawn({.position = {100, 300}}, Radius{3}, Beam{600}, Rotation{340});
  run_ticks(1);
  run_ticks(1, [&] { spin(shots, 40 * ticks_per_second); });
  EXPECT_THAT(at(shown(0.5F), 650, 300), about(white));
  EXPECT_EQ(at(shown(1), 650, 300), black);
}

TEST_F(LaserPictures, ACurvedLaserMovesOnWithoutAJumpBetweenTicks) {
  shots.spawn({.position = {100, 100}, .velocity = {1200, 0}}, Radius{5}, Trail{0.15F});
  shots.spawn({.position = {100, 500}, .velocity = {900, -300}}, Radius{5}, Trail{0.15F}, Tint{blue});
  const auto curve = [&] { turn(shots, 90); };
  run_ticks(15, curve);
  const Image before = shown(1);
  run_ticks(1, curve);
  EXPECT_TRUE(alike(shown(0), before, {.levels = 48, .wrong_share = 1e-4, .mean_levels = 4}));
  const int halfway = lit_area(shown(0.5F)).x;
  EXPECT_NEAR(halfway, (lit_area(before).x + lit_area(shown(1)).x) / 2.0, 2);
  EXPECT_GT(halfway, lit_area(before).x + 4);
  const auto frame = [&] { renderer.draw(canvas, target, {}, [&] { canvas.trails(trails); }); };
  frame();
  EXPECT_EQ(allocations_in(frame), 0);
}

TEST_F(LaserPictures, ACutOrAJumpLeavesAGap) {
  shots.spawn({.position = {50, 100}, .velocity = {600, 0}}, Radius{4}, Trail{9});
  run_ticks(40);
  run_ticks(1, [&] { Entity(shots, 0).teleport({50, 400}); });
  run_ticks(20);
  within(trails, {250, 100}, 40).kill();
  const Image image = shown();
  for (const ivec2 on : {ivec2(150, 100), ivec2(350, 100), ivec2(150, 400)})
    EXPECT_THAT(at(image, on.x, on.y), about(white));
  for (const ivec2 off : {ivec2(250, 100), ivec2(250, 250)}) EXPECT_EQ(at(image, off.x, off.y), black);
}

TEST_F(LaserPictures, ABounceHasNoSpikes) {
  shots.spawn({.position = {100, 100}, .velocity = {300, 400}}, Radius{8}, Trail{9});
  run_ticks(70, [&] { bounce(shots, {0, 0, 800, 400}); });
  const Image image = shown();
  for (int y = 300; y < 480; ++y) {
    for (int x = 250; x < 400; ++x) {
      const vec2 pixel = vec2(x, y) + 0.5F;
      ASSERT_TRUE(at(image, x, y) == black || !within(trails, pixel, 29).empty()) << x << ", " << y;
    }
  }
  EXPECT_THAT(at(image, 322, 396), about(white));
}

TEST_F(LaserPictures, APictureFacesTheWayThatTheLaserGoes) {
  Image halves(8, 2, green);
  for (const int i : {0, 1, 2, 3, 8, 9, 10, 11}) halves.pixels[i] = blue;
  art.add("halves", Artwork{.frames = {{"", halves}}});
  shots.spawn({.position = {700, 100}}, Radius{5}, Beam{600}, Rotation{180});
  shots.spawn({.position = {100, 400}, .velocity = {600, 0}}, Radius{5}, Trail{9});
  run_ticks(60);
  const Image image = shown(1, {.clip = "halves"});
  EXPECT_THAT(at(image, 600, 100), about(blue));
  EXPECT_THAT(at(image, 200, 100), about(green));
  EXPECT_THAT(at(image, 200, 400), about(blue));
  EXPECT_THAT(at(image, 600, 400), about(green));
  EXPECT_THAT(error_of([&] { draw([&] { canvas.trails(shots); }); }), testing::HasSubstr("not their heads"));
}

}  // namespace
}  // namespace salvo::test
