#include <salvo/host/run.hpp>

#include "map_pictures/map_studio.hpp"
#include "support/process.hpp"
#include "viewer/map_overlays.hpp"
#include "viewer/map_scene.hpp"
#include "viewer/scene.hpp"

namespace salvo::test {
namespace {

class MapViewer : public testing::Test {
 protected:
  std::filesystem::path with(const std::string& name, const std::string& map) const {
    write_map_files(folder.path(), "");
    write_file(folder / "maps" / name, map);
    return folder / "maps" / name;
  }

  TemporaryFolder folder;
};

TEST_F(MapViewer, ExportsEachLevelAndListsItsObjects) {
  const Outcome run =
      run_program({SALVO_PROGRAM, "view", with("a.ldtk", world_ldtk), "--info", "--export", folder / "out"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::StartsWith("{\"levels\": [\n{\"name\":\"Cave\",\"origin\":[0,0],\"size\":[24,16]"));
  EXPECT_THAT(run.out, testing::HasSubstr(R"({"name":"","class":"Guard","position":[6,8],"size":[8,6])"));
  EXPECT_EQ(load_image(folder / "out/0000.png").at(1, 15),
            noise({14, 8}, 2).at(1, 7));  // the background, cropped and doubled
  EXPECT_EQ(load_image(folder / "out/0001.png"), Image(16, 8));
}

TEST_F(MapViewer, TellsAMapFromASheetAndRefusesAPictureThatIsTooLarge) {
  EXPECT_THAT(run_program({SALVO_PROGRAM, "view", with("a.json", full_tmj), "--info"}).out,
              testing::HasSubstr(R"("name":"start","class":"","position":[14,2.5])"));
  const Outcome huge = run_program(
      {SALVO_PROGRAM, "view", with("b.tmx", tmx("", R"(width="9000" height="9000")")), "--export", folder / "out"});
  EXPECT_EQ(huge.status, 1);
  EXPECT_THAT(huge.err, testing::HasSubstr("b.tmx: cannot export it"));
}

TEST_F(MapViewer, FollowsEditsAndKeepsTheLastGoodVersion) {
  Host host({.headless = true, .tools = &devtools});
  viewer::MapScene scene(host, with("a.tmx", tmx(csv_layer("1,0,0,0,0,0"))));
  const auto edit = [&](const std::string& name, const std::string& text) {
    write_file(folder / name, text);
    scene.update({.seconds = 1}, {});
    host.show(scene);
  };
  edit("maps/a.tmx", tmx(csv_layer("2,0,0,0,0,0 ")));
  EXPECT_EQ(viewer::describe_point(scene.level(), {1, 1}), "1, 1\nfloor [0, 0]: tile 2 wall\n    Solid = true");
  edit("sets/ground.tsx", "<tileset");
  EXPECT_THAT(scene.error(), testing::HasSubstr("ground.tsx: damaged XML"));
  EXPECT_EQ(scene.level().layers[0].tiles.at({0, 0}), 2U);
  edit("sets/ground.tsx", ground_tsx);
  EXPECT_EQ(scene.error(), "");
}

TEST_F(MapViewer, GivesWayToDroppedArtAndTheReverse) {
  Host host({.headless = true, .tools = &devtools});
  const std::filesystem::path map = with("a.tmx", full_tmx), picture = folder / "maps/sky.png";
  for (const auto& [first, second] : {std::pair(map, picture), std::pair(picture, map)}) {
    const std::unique_ptr<Scene> scene = viewer::scene_for(host, first);
    const auto drop = [&](const std::filesystem::path& path) {
      scene->update({}, std::array{Event{.kind = Event::Kind::drop, .path = path.string()}});
      return scene->done();
    };
    EXPECT_FALSE(drop(folder / "gone.tmx"));
    EXPECT_TRUE(drop(second));
  }
}

}  // namespace
}  // namespace salvo::test
