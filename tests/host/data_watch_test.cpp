#include "devtools/data_watch.hpp"

#include <gmock/gmock.h>

#include "support/quarry.hpp"

namespace salvo::test {
namespace {

TEST(DataEdits, CountOnceTheyAreWholeAndABrokenOneChangesNothing) {
  const QuarryFolder quarry;
  quarry.write("yield.txt", ">inner.txt");
  quarry.write("inner.txt", "1");
  Timeline timeline(quarry.rules, SessionOptions{});
  DataWatch watch;
  const auto points_after_look = [&] {
    watch.update(timeline);
    return timeline.session().settings().as<Quarry::Settings>().yield->points;
  };
  quarry.write("inner.txt", "");
  EXPECT_EQ(points_after_look(), 1);
  quarry.write("inner.txt", "2\n");
  EXPECT_EQ(points_after_look(), 1);
  EXPECT_THAT(watch.errors(), testing::IsEmpty());
  EXPECT_EQ(points_after_look(), 2);

  quarry.write("yield.txt", ">missing.txt");
  points_after_look();
  EXPECT_EQ(points_after_look(), 2);
  EXPECT_THAT(watch.errors(), testing::ElementsAre(testing::HasSubstr("missing.txt")));
  quarry.write("missing.txt", "3");
  points_after_look();
  EXPECT_EQ(points_after_look(), 3);
  EXPECT_THAT(watch.errors(), testing::IsEmpty());
}

}  // namespace
}  // namespace salvo::test
