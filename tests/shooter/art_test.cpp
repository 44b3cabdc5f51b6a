#include <set>

#include "draw/reference.hpp"
#include "shooter/picture.hpp"
#include "shooter/play.hpp"

namespace shooter {
namespace {

TEST(ShooterArt, ABossThatIsGivenOnlyANameDraws) {
  Art art;
  art.load_folder(playable().assets());
  Messages messages;
  messages.load(playable().assets() / "messages");
  Canvas canvas(art);
  Settings s;
  s.stage.boss_at = 0;
  s.stage.bosses = {BossKind{.title = "Big {Boss}"}};
  Play play(s);
  play.run(60);
  ASSERT_TRUE(play->boss);
  const FrameInfo frame{.view = play.view(), .now = play.now(), .messages = &messages};
  EXPECT_NO_THROW(reference_picture(canvas, {24, 32}, frame, [&] { playable().draw(play, canvas); }));
}

TEST(ShooterArt, AWholeStageDrawsWithNoUnknownClipOrMessage) {
  Art art;
  art.load_folder(playable().assets());
  Messages messages;
  messages.load(playable().assets() / "messages");
  Canvas canvas(art);
  Play play({}, true);
  while (play.tick() < 8400) {
    if (play.tick() == 1200) play.join(1);
    play.run(60);
    const FrameInfo frame{.view = play.view(), .now = play.now(), .messages = &messages};
    ASSERT_NO_THROW(reference_picture(canvas, {24, 32}, frame, [&] { playable().draw(play, canvas); })) << play.tick();
  }
  EXPECT_EQ(play->stage, 1);
}

TEST(ShooterArt, HasTheClassicSizesAndDeathsAndEveryClipThatTheSettingsName) {
  Art art;
  art.load_folder(playable().assets());
  const auto size = [&](const std::string& clip) { return art.atlas()[art.frame(art.clip(clip), 0)].size; };
  const auto frames = [&](const EnemyKind& kind) {
    std::set<FrameId> seen;
    for (std::uint32_t age = 0; age < to_ticks(kind.death_seconds); ++age) {
      seen.insert(art.frame(art.clip(kind.death_clip), age));
    }
    return seen.size();
  };
  const auto kinds = classic().enemies.kinds;
  EXPECT_EQ(size(kinds[small].clip), vec2(57, 51));
  EXPECT_EQ(size(kinds[large].clip), vec2(69, 95));
  EXPECT_EQ(frames(kinds[small]), 3);
  EXPECT_EQ(frames(kinds[large]), 6);
  const Play play({});
  for (const BulletType& type : play.settings().as<Settings>().stage.cards->types()) {
    for (const std::string& clip : {type.clip, type.flash}) EXPECT_TRUE(clip.empty() || art.find(clip)) << clip;
  }
  for (const Settings& s : {Settings(), storm()}) {
    for (const Pattern& pattern : s.patterns.list) EXPECT_TRUE(art.find(pattern.clip)) << pattern.clip;
    for (const BossKind& boss : s.stage.bosses) EXPECT_TRUE(art.find(boss.clip)) << boss.clip;
    for (const EnemyKind& kind : s.enemies.kinds) EXPECT_TRUE(art.find(kind.clip) && art.find(kind.death_clip));
  }
}

}  // namespace
}  // namespace shooter
