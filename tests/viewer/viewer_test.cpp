#include <gmock/gmock.h>

#include <salvo/core/error.hpp>
#include <salvo/host/run.hpp>

#include "assets/fixtures.hpp"
#include "support/process.hpp"
#include "viewer/report.hpp"
#include "viewer/scene.hpp"

namespace salvo::viewer {
namespace {

using namespace test;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string sheet = R"({"frames":[
    {"filename":"a \"0\"","frame":{"x":0,"y":0,"w":1,"h":1},"duration":100,"spriteSourceSize":{"x":1,"y":0},"sourceSize":{"w":2,"h":1}},
    {"filename":"b","frame":{"x":1,"y":0,"w":1,"h":1},"duration":62.5},
    {"filename":"c","frame":{"x":2,"y":0,"w":1,"h":1},"duration":100}],
  "meta":{"frameTags":[{"name":"idle","from":0,"to":0},{"name":"run","from":0,"to":2,"direction":"pingpong"},
    {"name":"jump","from":1,"to":2,"repeat":"1"}]}})";

class Viewer : public testing::Test {
 protected:
  Viewer() { write_files(folder.path(), {{"英雄 1.json", sheet}, {"英雄 1.png", png("rgb")}}); }

  TemporaryFolder folder;
  std::filesystem::path file = folder / "英雄 1.json";
};

TEST_F(Viewer, InfoAndExportNeedNoDisplay) {
  const Outcome run = run_program({SALVO_PROGRAM, "view", file, "--info", "--export", folder / "new/frames"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out, R"({"frames": [
  {"name":"a \"0\"","width":2,"height":1,"duration_ms":100,"pivot":[0.5,0.5],"scale":1},
  {"name":"b","width":1,"height":1,"duration_ms":62.5,"pivot":[0.5,0.5],"scale":1},
  {"name":"c","width":1,"height":1,"duration_ms":100,"pivot":[0.5,0.5],"scale":1}
],
"clips": [
  {"name":"idle","frames":[0],"plays":0,"ping_pong":false},
  {"name":"run","frames":[0,1,2,1],"plays":0,"ping_pong":true},
  {"name":"jump","frames":[1,2],"plays":1,"ping_pong":false}
]}
)");
  EXPECT_EQ(letters(load_image(folder / "new/frames/0000.png")), ".r");
  EXPECT_EQ(letters(load_image(folder / "new/frames/0002.png")), "b");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "new/frames"), {}), 3);
}

TEST_F(Viewer, CutsAGridAndKnowsItsOwnCharacter) {
  EXPECT_THAT(run_program({SALVO_PROGRAM, "view", folder / "英雄 1.png", "--cell", "1x1", "--info"}).out,
              HasSubstr(R"("frames":[0,1,2])"));
  const std::string own = run_program({SALVO_PROGRAM, "view", "--info"}).out;
  for (const char* state : {"idle", "run", "jump"})
    EXPECT_THAT(own, HasSubstr(fmt::format(R"({{"name":"{}","frames")", state)));
}

TEST_F(Viewer, TakesAGridsSpacingAndListsSlices) {
  EXPECT_THAT(run_program({SALVO_PROGRAM, "view", folder / "英雄 1.png", "--cell", "1x1+1", "--info"}).out,
              HasSubstr(R"("frames":[0,1])"));
  const Artwork artwork{.slices = {{"box", {{0, {1, 2, 3, 4}, {1, 1, 1, 2}, {{5, 6}}}, {2}}}}};
  EXPECT_THAT(info_json(artwork), HasSubstr(R"("slices": [
  {"name":"box","keys":[{"frame":0,"area":[1,2,3,4],"center":[1,1,1,2],"pivot":[5,6]},{"frame":2,"area":[0,0,0,0]}]}
]})"));
}

TEST_F(Viewer, FailuresExitWithOneLineAndWriteNothing) {
  if (!on_windows) {
    EXPECT_THAT(run_program({SALVO_PROGRAM, "view", file}).err, HasSubstr("no display"));
  }
  EXPECT_THAT(run_program({SALVO_PROGRAM, "view", file, "--export", file}).err, HasSubstr("cannot make the folder"));
  std::filesystem::remove(folder / "英雄 1.png");
  const Outcome run = run_program({SALVO_PROGRAM, "view", file, "--info", "--export", folder / "frames"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, testing::EndsWith("英雄 1.json: its sheet image '英雄 1.png' is missing\n"));
  EXPECT_THAT(run.out, IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(folder / "frames"));
}

TEST_F(Viewer, ARealWindowFollowsItsFile) {
  const VirtualScreen screen;
  Process viewer({SALVO_PROGRAM, "view", folder.path()}, {screen.variable()});
  const std::string window = screen.focus("Salvo viewer");
  EXPECT_THAT(screen.xdotool({"getwindowname", window}), HasSubstr("(3 frames)"));
  write_files(folder.path(), {{"more.png", png("w")}});
  EXPECT_TRUE(
      eventually([&] { return screen.xdotool({"getwindowname", window}).find("(4 frames)") != std::string::npos; }));
}

// A scene with no window, which is given its events by hand.
class Scenes : public Viewer {
 protected:
  void update(const std::vector<Event>& events, double seconds = 0) { scene.update({.seconds = seconds}, events); }
  void press(std::string_view key, vec2 at = vec2(0)) { update({{.control = key, .position = at}}); }
  void drop(const std::vector<std::filesystem::path>& paths) {
    std::vector<Event> events(paths.size(), {.kind = Event::Kind::drop});
    for (std::size_t i = 0; i < paths.size(); ++i) events[i].path = paths[i].string();
    update(events);
  }
  int frame() const { return bench.playback.frame(bench.artwork()); }

  Host host{{.window = {.size = {690, 424}}, .headless = true, .tools = &devtools}};  // a viewport of 400x300
  Workbench bench{file, {}};
  ViewerScene scene{host, bench};
};

TEST_F(Scenes, PlaysPausesStepsAndChangesSpeed) {
  press("down");
  EXPECT_EQ(bench.clip().name, "run");
  update({}, 0.17);
  EXPECT_EQ(frame(), 2);
  bench.speed = 2;
  update({}, 0.05);
  EXPECT_EQ(bench.playback.step(bench.artwork()), 3);
  press("space");
  update({}, 0.2);
  EXPECT_EQ(frame(), 1);
  press("right");
  EXPECT_EQ(frame(), 0);
  press("left");
  EXPECT_EQ(frame(), 1);
  press("mouse_left", {520, 350});  // the strip's third picture
  EXPECT_EQ(frame(), 2);
}

TEST_F(Scenes, AClipThatPlaysOnceHoldsItsLastFrameUntilPlayedAgain) {
  press("mouse_left", {100, 118});  // the third row of the list
  update({}, 0.2);
  update({}, 0.2);
  EXPECT_EQ(frame(), 2);
  press("space");
  update({}, 0.01);
  EXPECT_EQ(frame(), 1);
  EXPECT_FALSE(bench.paused);
}

TEST_F(Scenes, DrawsTheFrameAndFlipsItAboutItsPivot) {
  const auto shown = [&] {
    const Image picture = host.screenshot(scene);
    return std::pair(picture.at(470, 150) == red, picture.at(510, 150) == red);
  };
  EXPECT_EQ(shown(), std::pair(false, true));
  press("x");
  EXPECT_EQ(shown(), std::pair(true, false));
}

TEST_F(Scenes, TheCharactersStatePicksItsClip) {
  bench.drive();
  bench.character->run = -1;
  bench.advance(0.11, 50);
  bench.advance(0.01, 50);
  EXPECT_EQ(bench.clip().name, "run");
  EXPECT_EQ(frame(), 1);
  EXPECT_TRUE(bench.character->faces_left);
  press("space");
  update({}, 0.1);
  EXPECT_EQ(bench.clip().name, "jump");
  EXPECT_LT(bench.character->position.y, 0);
  for (int tick = 0; tick < 60; ++tick) update({}, 1.0 / 60);
  EXPECT_EQ(bench.clip().name, "idle");
  EXPECT_EQ(bench.character->position.y, 0);
}

TEST_F(Scenes, ReloadKeepsThePlaceAndABrokenEditKeepsThePicture) {
  bench.choose_clip(2);
  bench.choose_step(1);
  write_files(folder.path(), {{"英雄 1.png", "junk"}});
  update({}, 1);
  EXPECT_FALSE(scene.done());
  EXPECT_THAT(bench.error(), HasSubstr("not a PNG"));
  write_files(folder.path(), {{"英雄 1.png", png("rgw")}});
  update({}, 1);
  EXPECT_TRUE(scene.done());
  EXPECT_THAT(bench.error(), IsEmpty());
  EXPECT_EQ(bench.clip().name, "jump");
  EXPECT_EQ(letters(bench.artwork().frames[frame()].image), "w");
}

TEST_F(Scenes, OpensWhatIsDropped) {
  write_files(folder.path(),
              {{"set/1.png", png("r")}, {"set/2.png", png("g")}, {"set/3.png", png("b")}, {"notes.txt", "hi"}});
  drop({folder / "notes.txt"});
  EXPECT_THAT(bench.error(), HasSubstr("notes.txt: not a PNG"));
  EXPECT_EQ(bench.document()->path, file);
  drop({folder / "set/2.png"});
  EXPECT_EQ(bench.artwork().frames.size(), 1);
  drop({folder / "set/1.png", folder / "set/2.png"});
  EXPECT_EQ(bench.document()->path, folder / "set");
}

}  // namespace
}  // namespace salvo::viewer
