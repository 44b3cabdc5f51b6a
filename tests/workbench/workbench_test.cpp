#include <gmock/gmock.h>

#include <salvo/host/run.hpp>

#include "core/files.hpp"
#include "support/helpers.hpp"
#include "workbench/scene.hpp"

namespace salvo::workbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string firing(std::string_view step) {
  return fmt::format(
      "[bullets]\ndot = {{ clip = \"nowhere\" }}\n[patterns]\nfirst = [{}]\nsecond = [{{ fire = \"dot\" }}]\n", step);
}

class PatternWorkbench : public testing::Test {
 protected:
  Rehearsal rehearse(std::string_view text) const {
    write_file(file, text);
    return {file, {.origin = {100, 100}}, {100, 300}};
  }
  void edit(Rehearsal& rehearsal, std::string_view text) const {
    write_file(file, text);
    rehearsal.reload_if_changed();
    rehearsal.reload_if_changed();
    rehearsal.catch_up(forever);
  }
  static std::vector<vec2> bullets_at(Rehearsal& rehearsal, int tick) {
    rehearsal.go_to(tick);
    rehearsal.catch_up(forever);
    std::vector<vec2> places;
    for (const auto bullet : rehearsal.barrage().bullets) places.push_back(bullet.position());
    return places;
  }

  test::TemporaryFolder folder;
  std::filesystem::path file = folder / "cards.toml";
};

TEST_F(PatternWorkbench, GoingBackShowsWhatWasPlayedWithTheTargetWhereItThenWas) {
  Rehearsal rehearsal =
      rehearse(firing(R"({ fire = "dot", angle = "aim + rand", speed = 60, repeat = "forever", every = 0.5 })"));
  const std::vector<vec2> early = bullets_at(rehearsal, 50);
  rehearsal.move_target({400, 100});
  const std::vector<vec2> late = bullets_at(rehearsal, 100);
  EXPECT_GT(late.at(2).x, 130);
  EXPECT_EQ(bullets_at(rehearsal, 50), early);
  EXPECT_EQ(bullets_at(rehearsal, 100), late);
  rehearsal.place_target({400, 100});
  EXPECT_GT(bullets_at(rehearsal, 50).at(0).x, 130);
}

TEST_F(PatternWorkbench, AnEditShowsAtTheSameMomentAndABrokenOneAtItsLine) {
  Rehearsal rehearsal = rehearse(firing(R"({ fire = "dot", ring = 3, speed = 10 })"));
  EXPECT_EQ(bullets_at(rehearsal, 30).size(), 3);
  edit(rehearsal, firing(R"({ fire = "dot", ring = 12, speed = 10 })"));
  EXPECT_EQ(std::pair(rehearsal.tick(), rehearsal.bullets()), std::pair(30, std::size_t{12}));
  edit(rehearsal, firing(R"({ fire = "dott" })"));
  EXPECT_EQ(rehearsal.bullets(), 12);
  const Fault fault = rehearsal.fault().value_or(Fault{});
  EXPECT_THAT(fault.message, HasSubstr("cards.toml:4: "));
  EXPECT_THAT(fault.excerpt.at(fault.line - fault.first_line), HasSubstr("dott"));
  edit(rehearsal, firing(R"({ fire = "dot" })"));
  EXPECT_FALSE(rehearsal.fault());
}

TEST_F(PatternWorkbench, OpensABrokenFileButNotAMissingOne) {
  Rehearsal rehearsal = rehearse("[patterns\n");
  EXPECT_EQ(rehearsal.fault().value_or(Fault{}).line, 1);
  EXPECT_THAT(bullets_at(rehearsal, 10), testing::IsEmpty());
  edit(rehearsal, firing(R"({ fire = "dot" })"));
  EXPECT_THAT(rehearsal.names(), ElementsAre("first", "second"));
  EXPECT_THAT(test::error_of([&] { Rehearsal(folder / "none.toml", {}, {}); }), HasSubstr("none.toml: cannot read"));
}

TEST_F(PatternWorkbench, StopsAtAPatternThatNeverWaits) {
  Rehearsal rehearsal = rehearse(firing(R"({ wait = 0.5 }, { repeat = "forever", do = [{ wait = "0 * rank" }] })"));
  bullets_at(rehearsal, 100);
  EXPECT_NEAR(rehearsal.tick(), 30, 1);
  EXPECT_EQ(rehearsal.fault().value_or(Fault{}).line, 4);
}

TEST_F(PatternWorkbench, FollowsThePointerAndTheKeysAndDrawsAnUnknownClip) {
  Host host({.window = {.size = {800, 600}}, .headless = true, .tools = &devtools});
  WorkbenchScene scene(host, rehearse(firing(R"({ fire = "dot", speed = 10 })")), folder.path());
  const auto click = [&](vec2 at) {
    const std::array<Event, 2> events{
        {{.control = "mouse_left", .position = at}, {Event::Kind::release, "mouse_left"}}};
    scene.update({.seconds = 0.01}, events);
  };
  const auto view_of = [&](vec2 world) { return scene.layout().camera.to_view(world, {800, 600}); };
  click(view_of({300, 400}));
  EXPECT_LT(length(scene.rehearsal().target() - vec2(300, 400)), 0.01);
  click(scene.layout().chart.center());
  EXPECT_EQ(scene.rehearsal().tick(), 600);
  const ivec2 bullet = view_of({100, 200});
  EXPECT_GT(host.screenshot(scene).at(bullet.x, bullet.y).r, 200);
  scene.update({.seconds = 0.01}, std::array{Event{.control = "down"}});
  EXPECT_EQ(std::pair(scene.rehearsal().setup().pattern, scene.rehearsal().tick()),
            std::pair(std::string("second"), 0));
}

}  // namespace
}  // namespace salvo::workbench
