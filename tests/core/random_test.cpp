#include <gmock/gmock.h>

#include <array>
#include <climits>
#include <salvo/core/random.hpp>

#include "support/helpers.hpp"

namespace salvo {
namespace {

TEST(Random, MatchesThePublishedOutputsOfPcg32) {
  Random random(42, 54);
  for (const std::uint32_t expected : {0xa15c02b7U, 0x7b47f409U, 0xba1d3330U, 0x83d2f293U, 0xbfa4784bU, 0xcbed606eU}) {
    EXPECT_EQ(random.next(), expected);
  }
}

TEST(Random, WholeNumbersIncludeBothEndsEvenly) {
  Random random(1);
  std::array<int, 11> seen{};
  for (int i = 0; i < 110'000; ++i) ++seen.at(random.whole(10, 20) - 10);
  for (const int count : seen) EXPECT_NEAR(count, 10'000, 400);
  EXPECT_EQ(random.whole(7, 7), 7);
  EXPECT_NE(random.whole(INT_MIN, INT_MAX), random.whole(INT_MIN, INT_MAX));
  EXPECT_THAT(test::error_of([&] { random.whole(2, 1); }), testing::HasSubstr("lower end"));
}

TEST(Random, WeightedChoiceFollowsTheWeightsAndNeverTakesZero) {
  Random random(2);
  const std::array<float, 4> weights{0, 7, 3, 0};
  std::array<int, 4> seen{};
  for (int i = 0; i < 100'000; ++i) ++seen.at(random.weighted(weights));
  EXPECT_EQ(seen[0] + seen[3], 0);
  EXPECT_NEAR(seen[1], 70'000, 600);
  EXPECT_THAT(test::error_of([&] { random.weighted({}); }), testing::HasSubstr("above 0"));
}

}  // namespace
}  // namespace salvo
