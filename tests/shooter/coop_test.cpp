#include "shooter/play.hpp"

namespace shooter {
namespace {

struct Coop : Play {
  explicit Coop(const Settings& settings, bool autoplay = false) : Play(settings, autoplay) {
    join(1);
    step();
  }
  void hit(const Player& hero) {
    (*this)->bullets.spawn({.position = hero.center(), .life = 0.1F}, Radius{4});
    run(200);
  }
};

TEST(ShooterCoop, EachPlayerFliesBombsAndIsHitAlone) {
  Coop play(quiet({}));
  play.hold("up", Input::full, 1);
  play.tap("bomb", 1);
  play.run(20);
  play.release("up", 1);
  EXPECT_EQ(play->player.center(), hero_start);
  EXPECT_EQ(play->wingman.center(), hero_start + vec2(60, -90));
  EXPECT_EQ(std::pair(play->player.bombs, play->wingman.bombs), std::pair(3, 2));
  play.run(200);
  play->bullets.spawn({.position = play->wingman.center()}, Radius{4});
  play.step();
  EXPECT_EQ(std::pair(play->player.lives, play->wingman.lives), std::pair(4, 3));
  EXPECT_EQ(std::pair(play.cues().rumbles()[0].strength, play.cues().rumbles()[1].strength), std::pair(0.0F, 1.0F));
}

TEST(ShooterCoop, LeavingAndJoiningAgainGivesNoNewLives) {
  Coop play(quiet({}));
  play.hit(play->wingman);
  play.leave(1);
  play.step();
  EXPECT_FALSE(play->wingman.flying());
  play.join(1);
  play.step();
  EXPECT_TRUE(play->wingman.flying());
  EXPECT_EQ(play->wingman.lives, 3);
}

TEST(ShooterCoop, TheGameGoesOnUntilBothAreOutAndALifeBringsAPartnerBack) {
  Settings s = quiet({});
  s.player.lives = 1;
  Coop play(s);
  play.hit(play->player);
  EXPECT_EQ(play.phase(), salvo::Phase::playing);
  play->pickups.spawn({.position = play->wingman.center(), .kind = Pickup::life});
  play.run(200);
  EXPECT_EQ(std::pair(play->player.lives, play->wingman.lives), std::pair(1, 1));
  play.hit(play->player);
  play.hit(play->wingman);
  EXPECT_EQ(play.phase(), salvo::Phase::over);
}

TEST(ShooterCoop, AnEnemyAimsAtTheNearestPlayer) {
  for (const float x : {100.0F, 400.0F}) {
    Settings s = with_enemy(quiet(unarmed({})), "small", {x, 100});
    s.patterns.list.push_back({.name = "needle", .aimed = true});
    s.enemies.kinds[small].guns = {{.pattern = "needle", .interval = 10, .delay = 0.1F}};
    Coop play(s);
    play.run(10);
    ASSERT_EQ(play->bullets.size(), 1);
    const vec2 target = x < 240 ? play->player.center() : play->wingman.center();
    for (const auto bullet : play->bullets)
      EXPECT_NEAR(angle_of(bullet.velocity()), angle_of(target - vec2(x, 100)), 0.01);
  }
}

TEST(ShooterCoop, TheAutoplayerFliesBothThroughTheFirstStage) {
  Coop play({}, true);
  while (play->stage == 0 && play.phase() == salvo::Phase::playing) play.step();
  EXPECT_TRUE(play->both_flying());
  EXPECT_GT(play->wingman.grazes, 50);
  EXPECT_GT(play->player.grazes, 50);
}

}  // namespace
}  // namespace shooter
