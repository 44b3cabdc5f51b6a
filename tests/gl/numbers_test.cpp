// Pools of floating numbers.
#include <salvo/sim/pool.hpp>

#include "gl/studio.hpp"
#include "support/allocations.hpp"

namespace salvo::test {
namespace {

class Numbers : public Studio {
 protected:
  struct Damage : Column<float> {};

  // At 23 pixels a digit is 16.0 wide, so text puts each on a whole pixel too.
  static constexpr float size = 23;
  static constexpr Color paper{40, 90, 160};

  Image number(float value, const NumberStyle& style, float scale = 1, Color beneath = black) {
    Pool<Damage, Scale> pool;
    pool.spawn({.position = {400, 300}}, Damage{value}, Scale{scale});
    return draw([&] {
      canvas.clear(beneath);
      canvas.numbers(pool, column<Damage>, style);
    });
  }
  Image text(std::string_view shown, TextStyle style, Color beneath = black) {
    style.align = align::center;
    style.bold = true;
    return draw([&] {
      canvas.clear(beneath);
      canvas.text({400, 300}, shown, style);
    });
  }
};

TEST_F(Numbers, LookLikeTheirRoundedValueAsText) {
  using Case = std::pair<float, std::string_view>;
  for (const auto& [value, shown] : {Case{0, "0"},
                                     {-0.4F, "0"},
                                     {6.5F, "7"},
                                     {42, "42"},
                                     {100, "100"},
                                     {9005.2F, "9005"},
                                     {8388609, "8388609"},
                                     {0x1p50F, "1125899906842624"}}) {
    EXPECT_TRUE(
        alike(number(value, {.size = size, .color = green, .outline = 0}), text(shown, {.size = size, .color = green})))
        << shown;
  }
}

TEST_F(Numbers, FadeWithTheirOutlineAsOnePicture) {
  const Color color = Color::rgb(0xffd040).faded(0.5F);
  EXPECT_TRUE(alike(number(58, {.size = size, .color = color}, 1, paper),
                    text("58", {.size = size, .color = color, .outline = 1.5F}, paper),
                    {.levels = 20, .wrong_share = 0, .mean_levels = 0.1}));
}

TEST_F(Numbers, HaveASignAPrefixAndASuffixInThatOrder) {
  const Image image = number(-120, {.size = size, .outline = 0, .prefix = "$", .suffix = " XP"});
  const Image expected = text("-$120 XP", {.size = size});
  EXPECT_NEAR(brightness(image), brightness(expected), brightness(expected) * 0.01);
  EXPECT_TRUE(alike(image, expected, {.levels = 230, .wrong_share = 0.0001, .mean_levels = 0.1}));
}

TEST_F(Numbers, StaySharpWhenTheirScaleDoubles) {
  EXPECT_TRUE(alike(number(73, {.size = size, .outline = 0}, 2), text("73", {.size = 2 * size})));
}

TEST_F(Numbers, ThatCannotBeShownAreLeftOutAndAWrongColumnIsAnError) {
  for (const float value : {forever, 1e19F, std::numeric_limits<float>::quiet_NaN()})
    EXPECT_EQ(lit(number(value, {})), 0);
  EXPECT_EQ(lit(number(5, {}, 0)), 0);
  const Pool<Tint> pool;
  using testing::HasSubstr;
  EXPECT_THAT(error_of([&] { draw([&] { canvas.numbers(pool, column<Tint>); }); }),
              HasSubstr("floats, and Tint is not"));
  EXPECT_THAT(error_of([&] { draw([&] { canvas.numbers(pool, column<Damage>); }); }), HasSubstr("Damage"));
}

TEST_F(Numbers, AreOneDrawAndNewValuesAllocateNothing) {
  Random random(1);
  Pool<Damage> pool;
  pool.spawn(2000, random, {.area = Rect{-50, -50, 900, 700}, .speed = 30, .life = {1, 2}}, Damage{7});
  for (int tick = 0; tick < 40; ++tick) {
    pool.begin_tick();
    pool.advance();
  }
  const auto scene = [&] {
    canvas.numbers(pool, column<Damage>, {.tint_over_life = {white, red.faded(0)}, .scale_over_life = {1.5F, 0.5F}});
  };
  for (const float most : {0.0F, 9999.0F}) {
    for (float& value : pool.write<Damage>()) value = most > 0 ? random.uniform(1000, most) : 1111;
    if (most > 0) {
      EXPECT_EQ(allocations_in([&] { renderer.draw(canvas, target, {}, scene); }), 0);
    }
    for (int frame = 0; frame < 4; ++frame) draw(scene);
    EXPECT_EQ(stats.draws, 1);
  }
  EXPECT_TRUE(alike(draw(scene), reference({}, scene), {.levels = 12, .wrong_share = 0.005, .mean_levels = 1.5}));
  EXPECT_TRUE(alike(draw(scene), draw({.cull = false}, scene)));
}

}  // namespace
}  // namespace salvo::test
