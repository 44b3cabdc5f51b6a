#include "host/pacer.hpp"

#include <gmock/gmock.h>

namespace salvo::test {
namespace {

using namespace std::chrono_literals;

TEST(Pacer, TheGameRunsAtOneSpeedAtAnyFrameRate) {
  Session steady(toy_rules());
  steady.run(599);
  for (const double rate : {30.0, 59.94, 60.0, 144.0, 240.0}) {
    Session session(toy_rules());
    Pacer pacer;
    std::uint64_t hash = 0;
    for (int frame = 0; frame <= std::lround(10 * rate); ++frame) {
      for (int due = pacer.advance(std::chrono::nanoseconds(std::llround(frame * 1e9 / rate))).ticks; due > 0; --due) {
        session.step();
        if (session.tick() == 599) hash = session.hash();
      }
    }
    EXPECT_NEAR(static_cast<double>(session.tick()), 600, 1) << rate;
    EXPECT_EQ(hash, steady.hash()) << rate;
  }
}

TEST(Pacer, ALongGapRunsFifteenTicksAndIsForgotten) {
  Pacer pacer;
  pacer.advance(0s);
  EXPECT_EQ(pacer.advance(1h).ticks, 15);
  EXPECT_EQ(pacer.advance(1h + 17ms).ticks, 1);
}

TEST(Pacer, SlowTicksCannotSpiral) {
  Pacer pacer;
  std::chrono::nanoseconds now{0};
  int most = 0;
  for (int frame = 0; frame < 200; ++frame) {
    const int ticks = pacer.advance(now).ticks;
    most = std::max(most, ticks);
    now += ticks * 20ms + 5ms;
  }
  EXPECT_EQ(most, 15);
}

TEST(Pacer, AClockThatStandsOrStepsBackGivesNoTicksButSomeTime) {
  for (const std::chrono::nanoseconds start : {0h, 7 * 24h}) {
    Pacer pacer;
    for (const auto reading : {1000ms, 1000ms, 999ms}) {
      const FrameTime step = pacer.advance(start + reading);
      EXPECT_EQ(step.ticks, 0);
      EXPECT_GT(static_cast<float>(step.seconds), 0);
    }
    const FrameTime step = pacer.advance(start + 1024ms);
    EXPECT_EQ(step.ticks, 1);
    EXPECT_NEAR(step.alpha, 0.5, 1e-4);
  }
}

TEST(Pacer, BrakesFramesWhenTheSwapReturnsAtOnce) {
  Pacer pacer;
  int frames = 0, ticks = 0;
  for (Pacer::Time clock{0}; clock < 10s && frames < 10'000; clock += pacer.rest(clock, 16'666'667ns), ++frames) {
    ticks += pacer.advance(clock).ticks;
  }
  EXPECT_EQ(frames, 600);
  EXPECT_EQ(ticks, 599);
}

}  // namespace
}  // namespace salvo::test
