// The atlas, and clips as a game sees them.
#include <fmt/format.h>

#include <salvo/assets/art.hpp>
#include <salvo/core/random.hpp>
#include <salvo/sim/time.hpp>

#include "assets/art_test.hpp"
#include "support/allocations.hpp"

namespace salvo::test {
namespace {

using testing::HasSubstr;

TEST(Atlas, Premultiplies) {
  Atlas atlas;
  EXPECT_EQ(letters_of(atlas, atlas.add({picture("rg/bw")})), "rg/bw");
  EXPECT_EQ(texel_at(atlas, atlas.add({Image(1, 1, {255, 100, 0, 128})})), Color(128, 50, 0, 128));
  EXPECT_EQ(texel_at(atlas, atlas.add({Image(1, 1, {255, 255, 255, 0})})), transparent);
}

TEST(Atlas, TrimsToOneClearPixelAndKeepsThePlace) {
  Atlas atlas;
  const Image image = picture("......../......../......../...rg...");
  const FrameId id = atlas.add({.image = image, .pivot = {0.5F, 1}, .density = 2});
  EXPECT_EQ(letters_of(atlas, id), "..../.rg.");
  EXPECT_EQ(atlas[id].size, vec2(4, 2));
  EXPECT_EQ(atlas[id].pivot, vec2(2, 2));
  EXPECT_EQ(atlas[id].offset, vec2(-1, -1));
  EXPECT_EQ(atlas[id].extent(), vec2(2, 1));
  EXPECT_EQ(letters_of(atlas, atlas.add({.image = image, .trim = false})), letters(image));
  EXPECT_EQ(letters_of(atlas, atlas.add({Image(9, 9)})), ".");
}

TEST(Atlas, StoresEqualPicturesOnce) {
  Atlas atlas;
  const FrameId first = atlas.add({picture(".rg...")});
  EXPECT_EQ(atlas.add({picture(".rg...")}), first);
  const FrameId moved = atlas.add({picture("...rg.")});
  EXPECT_NE(moved, first);
  EXPECT_EQ(atlas[moved].bitmap, atlas[first].bitmap);
  EXPECT_EQ(letters_of(atlas, atlas.add({picture("rg")})), "rg");
  EXPECT_EQ(letters_of(atlas, atlas.add({picture("r/g")})), "r/g");
}

TEST(Atlas, FreesAFrameWithItsLastAdditionAndReusesItsId) {
  Atlas atlas;
  const Image image = picture(".rg...");
  const std::vector<FrameId> ids = atlas.add_all(std::vector<AtlasPicture>{{image}, {image}, {image, {0, 0}}});
  const std::weak_ptr<const Bitmap> bitmap = atlas[ids[0]].bitmap;
  const std::uint32_t revision = atlas.revision();
  atlas.release(std::span(ids).first(1));
  EXPECT_EQ(letters_of(atlas, ids[1]), ".rg.");
  EXPECT_EQ(atlas.revision(), revision);
  atlas.release(std::span(ids).subspan(1, 1));
  EXPECT_NE(atlas.revision(), revision);
  EXPECT_EQ(letters_of(atlas, ids[2]), ".rg.");
  atlas.release(std::span(ids).last(1));
  EXPECT_TRUE(bitmap.expired());
  EXPECT_THAT(error_of([&] { atlas.release(ids); }), HasSubstr("no frame 0"));
  EXPECT_EQ(letters_of(atlas, atlas.add({picture("b")})), "b");
  EXPECT_EQ(letters_of(atlas, atlas.add({image})), ".rg.");
  EXPECT_EQ(atlas.frames().size(), 2);
}

TEST(Atlas, RefusesWhatCannotBeDrawnAndThenAddsNothing) {
  Atlas atlas({.max_page_size = 82});
  const Image fits(80, 1, red), wide(81, 1, red);
  EXPECT_EQ(error_of([&] { atlas.add_all(std::vector<AtlasPicture>{{fits}, {wide}}); }),
            "a picture of 81x1 is over the limit of 80 pixels a side for drawing");
  EXPECT_THAT(error_of([&] { atlas.add({Image()}); }), HasSubstr("cannot be drawn"));
  EXPECT_THAT(atlas.frames(), testing::IsEmpty());
}

// Frame i is a picture whose blue channel is i.
Artwork timed(const std::vector<float>& durations_ms, const std::vector<Artwork::Clip>& clips = {}) {
  Artwork artwork{.clips = clips};
  for (int i = 0; const float ms : durations_ms)
    artwork.frames.push_back({.image = numbered_picture(i++), .duration_ms = ms});
  return artwork;
}

TEST_F(Clips, AFrameLastsThreeTicksOrAsLongAsItsFileSays) {
  art.add("plain", timed({default_frame_ms, default_frame_ms}));
  art.add("uneven", timed({tick_ms, 100, 2 * tick_ms}));
  EXPECT_EQ(played("plain", 13), "0001110001110");
  EXPECT_EQ(played("uneven", 11), "01111112201");
}

TEST_F(Clips, LoopPlayOnceOrPingPong) {
  art.add("a", timed({tick_ms, tick_ms, tick_ms, tick_ms}));
  EXPECT_EQ(played("a:loop", 9), "012301230");
  EXPECT_EQ(played("a:once", 7), "0123ddd");
  EXPECT_EQ(played("a:pingpong", 9), "012321012");
  EXPECT_EQ(frame_at("a:once", 0xFFFF'FFFF), 3);
  EXPECT_FALSE(art.finished(art.clip("a"), 0xFFFF'FFFF));
}

TEST_F(Clips, EachPassOfAPingPongCountsAsOnePlay) {
  const std::vector there_and_back{0, 1, 2, 3, 2, 1};
  art.add("a", timed({tick_ms, tick_ms, tick_ms, tick_ms}, {{"1", there_and_back, 1, true},
                                                            {"2", there_and_back, 2, true},
                                                            {"3", there_and_back, 3, true},
                                                            {"twice", {0, 1}, 2}}));
  EXPECT_EQ(played("a/1", 6), "0123dd");
  EXPECT_EQ(played("a/2", 9), "0123210aa");
  EXPECT_EQ(played("a/3", 12), "0123210123dd");
  EXPECT_EQ(played("a/twice", 6), "0101bb");
  EXPECT_EQ(played("a/twice:loop", 6), "010101");
}

TEST_F(Clips, AStillFinishesOnlyWhenPlayedOnceAndABriefLastFrameIsHeld) {
  art.add("still", timed({50}));
  art.add("brief", timed({50, 1}));
  EXPECT_EQ(art.timing(art.clip("still")).period, 1);
  EXPECT_EQ(played("still", 5), "00000");
  EXPECT_EQ(played("still:once", 5), "000aa");
  EXPECT_EQ(played("brief:once", 6), "0001bb");
}

TEST_F(Clips, LoopsThatAreNotWholeTicksDoNotDrift) {
  for (const int ms : {160, 70, 33, 21}) {
    const auto each = static_cast<float>(ms);
    art.add("wings", timed({each, each, each}));
    for (const std::uint32_t start : {0U, 3600U * 60}) {
      for (std::uint32_t age = start; age < start + 400; ++age) {
        const double middle_ms = (age + 0.5) * 1000 / 60;
        const auto at = [&](double time) { return static_cast<int>(time / ms) % 3; };
        ASSERT_THAT(frame_at("wings", age), testing::AnyOf(at(middle_ms - 0.01), at(middle_ms + 0.01)))
            << ms << " ms, age " << age;
      }
    }
  }
}

TEST_F(Clips, ChangingStateRestartsAndAskingAgainDoesNot) {
  art.add("hero", timed({50, 50, 50}, {{"idle", {0}}, {"run", {1, 2}}}));
  Animation animation;
  animation.play("hero/run", 100);
  animation.play("hero/run", 103);
  EXPECT_EQ(frame_at(animation.clip, 103 - animation.started), 2);
  animation.play("hero/idle", 104);
  animation.play("hero/run", 105);
  EXPECT_EQ(frame_at(animation.clip, 105 - animation.started), 1);
  EXPECT_EQ(allocations_in([&] { art.frame(art.clip("hero/run:pingpong"), 7); }), 0);
}

TEST_F(Clips, BadArtworkIsRefusedAndChangesNothing) {
  art.add("a", timed({50, 50}));
  EXPECT_EQ(error_of([&] { art.add("a", timed({50}, {{"x", {0}}, {"y", {4}}})); }),
            "a: clip 'a/y': there is no frame 4");
  EXPECT_THAT(error_of([&] { art.add("a", timed({50, NAN})); }), HasSubstr("frame 1 cannot last"));
  EXPECT_THAT(error_of([&] { art.add("a", timed({50, 9e8F})); }), HasSubstr("limit of 77 hours"));
  EXPECT_THAT(error_of([&] { art.add("a", Artwork()); }), HasSubstr("no frames"));
  EXPECT_EQ(played("a", 6), "000111");
  EXPECT_FALSE(art.find("a/x"));
}

}  // namespace
}  // namespace salvo::test
