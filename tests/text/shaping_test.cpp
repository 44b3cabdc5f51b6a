// Which glyphs a text becomes, in what order, and where its lines break.
#include <random>

#include "assets/text/typesetter.hpp"
#include "text/page.hpp"

namespace salvo {
namespace {

using Shaping = test::Page;
using Wrapping = test::Page;

const std::vector<test::BoxFont::Box> stem{{100, 0, 500, 700}};

TEST_F(Shaping, IsKernedAndScalesExactly) {
  EXPECT_LT(canvas.measure("AV").x, canvas.measure("A").x + canvas.measure("V").x - 0.5F);
  EXPECT_EQ(canvas.measure("Salvo", {.size = 48}), 3.0F * canvas.measure("Salvo", {.size = 16}));
  EXPECT_EQ(canvas.measure("a\nbb\n").y, 60);
  EXPECT_EQ(canvas.measure("a\nbb").x, canvas.measure("bb").x);
  EXPECT_GT(canvas.measure("Salvo", {.bold = true}).x, canvas.measure("Salvo").x);
}

TEST_F(Shaping, TakesFilesAsPeopleSaveThem) {
  EXPECT_EQ(picture_of("\uFEFFé\r\nb"), picture_of("é\nb"));
  EXPECT_EQ(picture_of("a\xFF-\xE5\xBC"), picture_of("a\uFFFD-\uFFFD\uFFFD"));
}

TEST_F(Shaping, KernsAndJoinsByTheFontsOwnRules) {
  add_font("a.ttf", {.glyphs = {{'A', stem}, {'V', stem}, {'w', stem}, {'x', stem}},
                     .kerning = {{'A', 'V', -200}},
                     .ligature = U"wwwx"});
  const TextStyle style{.size = 100, .font = "a.ttf"};
  EXPECT_FLOAT_EQ(width_of("AV", style), 180);
  EXPECT_FLOAT_EQ(width_of("VAVA", style), 380);
  EXPECT_FLOAT_EQ(width_of("ww", style), 200);
  EXPECT_FLOAT_EQ(width_of("Awww", style), 200);
}

TEST_F(Shaping, PutsMarksOnTheirLetters) {
  EXPECT_EQ(picture_of("cafe\u0301s"), picture_of("cafés"));
  EXPECT_EQ(picture_of("か\u3099"), picture_of("が"));
  EXPECT_FLOAT_EQ(width_of("x\u0301\u0323"), width_of("x"));
  EXPECT_LT(inked(picture_of("b\u0301", {.size = 40})).y, inked(picture_of("x\u0301", {.size = 40})).y);
}

TEST_F(Shaping, OrdersMixedDirections) {
  const auto apart = [&](std::initializer_list<const char*> left_to_right) {
    std::vector<vec2> shapes;
    for (const char* glyph : left_to_right) shapes.push_back(shapes_of(glyph).at(0));
    return shapes;
  };
  EXPECT_EQ(shapes_of("\u05DC\u05D9"), apart({"\u05D9", "\u05DC"}));
  EXPECT_EQ(shapes_of("W \u05DC\u05D9 12 x"), apart({"W", "1", "2", "\u05D9", "\u05DC", "x"}));
  EXPECT_EQ(shapes_of("\u05DC Wx 12!"), apart({"!", "W", "x", "1", "2", "\u05DC"}));
  EXPECT_EQ(shapes_of("\u05DC!\nW!"), apart({"!", "\u05DC", "W", "!"}));
  EXPECT_EQ(picture_of("\u05D9(", {.size = 40}), picture_of("\u200E)\u05D9", {.size = 40}));
}

TEST_F(Shaping, JoinsArabic) {
  // Unicode's presentation forms name the joined shapes: initial, medial and final, then lam with alef.
  EXPECT_EQ(picture_of("\u0639\u0639\u0639", {.size = 40}), picture_of("\uFECB\uFECC\uFECA", {.size = 40}));
  EXPECT_EQ(shapes_of("\u0644\u0627"), shapes_of("\uFEFB"));
  EXPECT_EQ(shapes_of("\u0639\u200C\u0639"), shapes_of("\u0639 \u0639"));
}

TEST_F(Shaping, GivesOneResultWhicheverCacheServesIt) {
  test::BoxFont kerned{.kerning = {{'1', ' ', 30}, {'7', '1', -90}, {'A', '0', -50}}, .ligature = U"ffiA"};
  for (const char32_t character : std::u32string_view(U"0123456789Afi")) {
    kerned.glyphs[character] = {{0, 0, static_cast<int>(character) * 9, 700}};
  }
  add_font("a.ttf", kerned);
  const std::array parts{"0",      "1",      "7",      "A",  "V",  "T",    "o",    "f",  "f", "i",
                         "l",      " ",      ".",      "-",  "é",  "Ж",    "弹",   "。", "1", "\u0301",
                         "\u05DC", "\u0639", "\u2044", "\n", "\t", "\xE5", "\xC3", "😀"};
  std::mt19937 random(1);
  Typesetter cached(folder.path());
  FontLibrary library(folder.path());
  Shaper shaper(library);
  for (const std::string name : {"", "a.ttf"}) {
    Font font(library, name, false, "en");
    for (int round = 0; round < 3000; ++round) {
      std::string text;
      for (auto left = random() % 6; left > 0; --left) {
        text += parts[random() % (round % 2 == 0 ? parts.size() : 18)];
        if (round % 3 == 0 && random() % 2 == 0) text += std::to_string(random() % 8000) + "71";
      }
      const float wrap = round % 5 == 0 ? static_cast<float>(random() % 12) : 0;
      const TextLayout quick = cached.lay_out(text, name, false, wrap), slow = shaper.lay_out(text, font, wrap);
      ASSERT_EQ(quick.glyphs.size(), slow.glyphs.size()) << text;
      ASSERT_EQ(quick.lines.size(), slow.lines.size()) << text;
      ASSERT_NEAR(quick.lines[0].width, slow.lines[0].width, 1e-4) << text;
      for (std::size_t i = 0; i < slow.glyphs.size(); ++i) {
        const auto [face, index] = library.glyph(slow.glyphs[i].number);
        ASSERT_EQ(cached.render(quick.glyphs[i].number, {8}).alpha, face->render(index, {8}).alpha) << text;
        ASSERT_NEAR(quick.glyphs[i].x, slow.glyphs[i].x, 1e-4) << text;
      }
    }
  }
}

TEST_F(Shaping, StaysRightPastTheCachesLimits) {
  const Image before = picture_of("office 12\nAV");
  for (int i = 0; i < 26'000; ++i) {
    const std::string pair{static_cast<char>(0xC4 + i / 64 % 2), static_cast<char>(0x80 + i % 64),
                           static_cast<char>(0xC3 + i / 8192), static_cast<char>(0x80 + i / 128 % 64)};
    ASSERT_NEAR(width_of(pair), width_of(pair, {.wrap = 100}), 1e-3) << pair;
  }
  EXPECT_EQ(picture_of("office 12\nAV"), before);
}

TEST_F(Wrapping, WrapsAtSpacesAndBetweenIdeographs) {
  const float width = canvas.measure("one two").x;
  EXPECT_EQ(picture_of("one two   six ten", {.wrap = width}), picture_of("one two\nsix ten"));
  EXPECT_EQ(picture_of("一二三。四", {.wrap = 50}), picture_of("一二\n三。四"));
  EXPECT_EQ(canvas.measure("mmmm", {.wrap = 1}).y, 80);
}

TEST_F(Wrapping, StartsNoLineWithWhatClingsToTheLast) {
  for (const std::string clings : {"】", "〉", "〕", "」", "ょ", "ッ", "ー", "々", "・", "？"}) {
    EXPECT_EQ(picture_of("一二三" + clings + "四", {.wrap = 50}), picture_of("一二\n三" + clings + "四")) << clings;
  }
  EXPECT_EQ(picture_of("一二【三】", {.wrap = 50}), picture_of("一二\n【三】"));
}

TEST_F(Wrapping, BreaksAtHyphensAndInvisibleMarks) {
  const TextStyle style{.wrap = width_of("well-kno")};
  EXPECT_EQ(picture_of("well-known", style), picture_of("well-\nknown"));
  EXPECT_EQ(picture_of("well\u200Bknown", style), picture_of("well\nknown"));
  EXPECT_EQ(picture_of("well\u00ADknown", style), picture_of("well-\nknown"));
  EXPECT_EQ(picture_of("well\u00ADkno\u200Bwn\u00AD"), picture_of("wellknown"));
  EXPECT_EQ(picture_of("a well\u00A0kno", style), picture_of("a\nwell kno"));
  // The hyphen needs room too.
  EXPECT_EQ(picture_of("an ear\u00ADl", {.wrap = width_of("an ear")}), picture_of("an\nearl"));
}

TEST_F(Wrapping, KeepsClustersAndReadingOrder) {
  EXPECT_EQ(picture_of("x\u0301x\u0301", {.wrap = 1}), picture_of("x\u0301\nx\u0301"));
  EXPECT_EQ(picture_of("\u05DC\u05D9 \u05D0\u05D1", {.wrap = 24}), picture_of("\u05DC\u05D9\n\u05D0\u05D1"));
  EXPECT_FLOAT_EQ(width_of("a\tb", {.wrap = 100}), 32 + width_of("b"));
}

}  // namespace
}  // namespace salvo
