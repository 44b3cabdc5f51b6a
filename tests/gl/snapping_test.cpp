// Canvas::snap: nothing wobbles, whether the camera glides past it or follows it.
#include <salvo/sim/pool.hpp>

#include "gl/studio.hpp"

namespace salvo::test {
namespace {

using Snapping = Studio;

TEST_F(Snapping, SpritesDoNotWobbleAsTheCameraGlides) {
  art.add("dot", Image(1, 1, white), {0, 0});
  for (int step = 0; step <= 20; ++step) {
    const Image image = draw([&] {
      canvas.snap(true);
      canvas.camera({.center = {400 + 0.05F * static_cast<float>(step), 300}});
      canvas.sprite("dot", {10.3F, 5});
      canvas.sprite("dot", {20.7F, 5});
    });
    EXPECT_EQ(lit(image), 2);
    EXPECT_EQ(lit_area(image).width - 1, 11);
  }
}

TEST_F(Snapping, AHeroWhomTheCameraFollowsNeverChangesByAPixel) {
  art.add("odd", noise({15, 13}));
  art.add("even", noise({16, 16}), {0.3F, 1});
  art.add("sky", noise({23, 23}));
  for (const float density : {1.0F, 1.2F, 1.8F, 3.0F}) {
    target = gl::Target(vec2(80, 65) * density);
    std::optional<Image> first;
    for (int step = 0; step < 25; ++step) {
      const vec2 hero = vec2(100.013F, -9.5F) + vec2(1.37F, 0.71F) * step;
      Pool<Health, MaxHealth> pool;
      pool.spawn({.position = hero, .clip = "even"}, Health{1}, MaxHealth{3});
      const Image image = draw({.view = {80, 65}}, [&] {
        canvas.filter(Filter::nearest);
        canvas.snap(true);
        canvas.camera({.center = hero});
        canvas.background("sky", {.parallax = 0});
        canvas.circle(hero, 14, red);
        canvas.pool(pool, {.tint = black, .offset = {2, 3}});
        canvas.pool(pool);
        canvas.health_bars(pool);
        canvas.sprite("odd", hero, {.flip_x = true});
        canvas.sprite("odd", hero, {.pivot = vec2(0)});
        canvas.sprite("odd", hero, {.scale = 0.7F, .rotation = 90, .pivot = vec2(-0.7F, 0.4F)});
      });
      if (!first) first = image;
      ASSERT_TRUE(alike(image, *first)) << "density " << density << ", step " << step;
    }
  }
}

TEST_F(Snapping, ASpriteOnWholePixelsStaysWhereItIs) {
  art.add("odd", noise({15, 13}));
  const auto scene = [&](bool snap) {
    return draw([&] {
      canvas.filter(Filter::nearest);
      canvas.snap(snap);
      canvas.sprite("odd", {20.5F, 30.5F});
      canvas.sprite("odd", {50.5F, 30.5F}, {.flip_x = true, .flip_y = true});
      canvas.sprite("odd", {100, 100}, {.scale = 2, .pivot = vec2(0)});
    });
  };
  EXPECT_TRUE(scene(true) == scene(false));
}

TEST_F(Snapping, TilesLeaveNoGapsAtAnyZoom) {
  target = gl::Target({200, 150});
  art.add("tile", Image(16, 16, white));
  for (const float zoom : {0.55F, 1.0F, 1.2F, 1.37F, 2.0F}) {
    const Image image = draw([&] {
      canvas.snap(true);
      canvas.camera({.center = {240.3F, 239.6F}, .zoom = zoom});
      for (int i = 0; i < 900; ++i) canvas.sprite("tile", vec2(i % 30, i / 30) * 16 + 0.4F, {.flip_x = i % 7 == 0});
    });
    EXPECT_EQ(lit(image), 200 * 150) << zoom;
  }
}

}  // namespace
}  // namespace salvo::test
