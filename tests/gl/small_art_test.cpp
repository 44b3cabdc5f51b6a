// Art drawn smaller than it is.
#include <salvo/sim/pool.hpp>

#include "gl/studio.hpp"

namespace salvo::test {
namespace {

class SmallArt : public Studio {
 protected:
  SmallArt() {
    target = gl::Target({128, 128});
    Image lines(128, 128, black);
    for (int i = 0; i < 128 * 128; ++i) lines.pixels[i] = i % 16 / 2 == 3 ? white : black;
    art.add("lines", lines);
  }

  // The brightness of the picture must hold within 15% as `body` slides over a pixel.
  void expect_steady(double expected, FunctionRef<void(vec2 position)> body) {
    for (int step = 0; step < 6; ++step) {
      const Image image = draw([&] { body({64 + static_cast<float>(step) / 6, 64}); });
      ASSERT_NEAR(brightness(image) / expected, 1, 0.15) << "step " << step;
    }
  }
};

TEST_F(SmallArt, DoesNotShimmerHoweverItIsMadeSmall) {
  for (const float scale : {0.5F, 0.4375F, 0.375F, 0.3125F, 0.25F, 0.1875F, 0.125F}) {
    SCOPED_TRACE(scale);
    const double ink = 128 * 16 * scale * scale;
    expect_steady(ink, [&](vec2 at) { canvas.sprite("lines", at, {.scale = scale}); });
    expect_steady(ink / scale, [&](vec2 at) { canvas.sprite("lines", at, {.scale = {-scale, 1}}); });
    expect_steady(ink, [&](vec2 at) {
      canvas.filter(Filter::crisp);
      canvas.camera({.center = at / scale, .zoom = scale});
      canvas.sprite("lines", vec2(64) / scale);
    });
    expect_steady(ink, [&](vec2 at) {
      Pool<> pool;
      pool.spawn({.position = at, .clip = "lines"});
      canvas.pool(pool, {.scale = scale});
    });
    expect_steady(ink, [&](vec2 at) {
      Pool<Scale> pool;
      pool.spawn({.position = at, .clip = "lines"}, Scale{scale / 2});
      canvas.pool(pool, {.scale = 2});
    });
    expect_steady(128 * 16, [&](vec2 at) { canvas.background("lines", {.offset = at, .scale = scale}); });
  }
}

TEST_F(SmallArt, ASpeckSmallerThanAPixelFadesInsteadOfFlickering) {
  Image star(12, 12);
  for (int i = 0; i < 64; ++i) star.at(2 + i % 8, 2 + i / 8) = white;
  art.add("star", star);
  for (const float scale : {0.3F, 0.125F, 0.0625F}) {
    for (const float rotation : {0.0F, 30.0F}) {
      expect_steady(64 * scale * scale,
                    [&](vec2 at) { canvas.sprite("star", at, {.scale = scale, .rotation = rotation}); });
    }
  }
}

TEST_F(SmallArt, ASqueezedSpriteStaysSharpAlongItsOtherAxis) {
  const Image image = draw([&] { canvas.sprite("lines", {64, 64}, {.scale = {1, 0.125F}}); });
  EXPECT_EQ(std::ranges::count(image.pixels, white), 16 * 16);
  EXPECT_EQ(lit(image), 16 * 16);
}

TEST_F(SmallArt, DenseArtIsReducedAtItsOwnSizeAndTheNearestFilterNever) {
  Image checks(64, 64, black);
  for (int i = 0; i < 64 * 64; ++i) checks.pixels[i] = (i + i / 64) % 2 == 0 ? white : black;
  art.add("checks", Artwork{.frames = {{.image = checks, .density = 4}}});
  const auto shown = [&](Filter filter) {
    return draw([&] {
      canvas.filter(filter);
      canvas.sprite("checks", {64.1F, 64.1F});
    });
  };
  EXPECT_THAT(shown(Filter::linear).at(64, 64), about({128, 128, 128}));
  EXPECT_THAT(shown(Filter::nearest).at(64, 64), testing::AnyOf(black, white));
}

TEST_F(SmallArt, FramesDoNotBleedAndTilesLeaveNoSeams) {
  Artwork tiles;
  for (int i = 0; i < 9; ++i) tiles.frames.push_back({"", Image(33, 33, i == 4 ? red : Color::rgb(0x00ff00 + i))});
  art.add("tiles", tiles);
  for (const float zoom : {0.6F, 0.37F, 0.11F}) {
    const Image image = draw([&] {
      canvas.camera({.center = {660.3F, 660.3F}, .zoom = zoom});
      for (int i = 0; i < 9; ++i) canvas.sprite(fmt::format("tiles/{}", i), {660, 660});
      for (int i = 0; i < 1600; ++i) canvas.sprite("tiles/4", vec2(i % 40, i / 40) * 33);
    });
    EXPECT_EQ(std::ranges::count(image.pixels, red), 128 * 128) << zoom;
  }
}

TEST_F(SmallArt, EachEntityOfAPoolGetsTheFrameAndDetailThatASpriteWould) {
  Random random(4);
  for (int clip = 0; clip < 20; ++clip) {
    Artwork artwork;
    for (int frame = 0; frame <= clip % 3; ++frame) {
      artwork.frames.push_back({.image = noise({9 + clip, 40 - 7 * frame}, random.next()),
                                .duration_ms = 30.0F * static_cast<float>(frame + 1),
                                .density = clip % 4 == 0 ? 2.0F : 1.0F});
    }
    art.add(std::to_string(clip), artwork);
  }
  Pool<Scale> pool;
  for (int i = 0; i < 300; ++i) {
    const float scale = i % 50 == 0 ? 0 : std::exp2(random.uniform(-8, 0.5F));
    const auto entity =
        *pool.spawn({.position = random.point({0, 0, 128, 128}), .clip = std::to_string(i % 20)}, Scale{scale});
    entity.at<Started>() -= i % 17;
  }
  const Image expected = reference({.now = 100}, [&] {
    for (const auto entity : pool) {
      canvas.sprite(entity.clip(), entity.position(),
                    {.scale = entity.get<Scale>(), .started = 100 - (pool.clock() - entity.get<Started>())});
    }
  });
  on_every_simd([&] { EXPECT_TRUE(reference({}, [&] { canvas.pool(pool); }) == expected); });
  EXPECT_TRUE(
      alike(draw([&] { canvas.pool(pool); }), expected, {.levels = 8, .wrong_share = 0.005, .mean_levels = 1.5}));
}

}  // namespace
}  // namespace salvo::test
