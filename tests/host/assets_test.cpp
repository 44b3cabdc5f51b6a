// Whole games and their assets: a bundle looks and sounds as its folder does, and no frame waits for a file.
#include <salvo/salvo.hpp>

#include "assets/text/installed_fonts.hpp"
#include "audio/sounds.hpp"
#include "host/launch.hpp"
#include "host/programs.hpp"

namespace salvo::test {
namespace {

struct Showcase {
  struct Settings {};
  void fields(auto& /*f*/) {}
  void tick(Tick& t, const Settings& /*settings*/) { t.cues.sound("eat"); }
};

void draw(const Showcase& /*game*/, Canvas& c) {
  c.world_effect({.shader = "swap"});
  c.sprite("emblem", c.view().center());
  c.text({8, 8}, c.messages()("hello"), {.size = 40, .font = "fonts/own.ttf"});
}

class Bundle : public testing::Test {
 protected:
  Bundle() {
    namespace fs = std::filesystem;
    fs::copy(fs::path(SALVO_PROGRAM).parent_path() / "../share/salvo/snake", loose, fs::copy_options::recursive);
    for (const char* inner : {"fonts", "shaders"}) fs::create_directory(loose / inner);
    fs::copy(find_font("DejaVu Sans Mono", false).value_or(FontFile{}).path, loose / "fonts/own.ttf");
    write_file(loose / "shaders/swap.frag", "vec4 effect(vec2 uv) { return pixel(uv).brga; }");
    write_file(loose / "messages/en.toml", "hello = 'Hello'");
    write_file(loose / "messages/zh.toml", "hello = 'Ni hao'");
    run_tool({CMAKE_PROGRAM, "-E", "tar", "cf", "shipped.zip", "--format=zip", "assets"}, folder.path());
  }

  Image picture_from(const std::filesystem::path& assets, const std::string& language) const {
    play(playable<Showcase>(define<Showcase>({.id = "showcase", .assets = assets})),
         {.seed = 1,
          .show = {.ticks = 2,
                   .headless = true,
                   .size = ivec2(200, 150),
                   .language = language,
                   .screenshot = folder / "shot.png"}});
    return load_image(folder / "shot.png");
  }

  static std::vector<float> sound_from(const AssetFiles& assets) {
    Sounds sounds(assets / "sounds", SoundOutput::loopback);
    sounds.start_theme();
    sounds.play("eat");
    std::vector<float> values(96'000);
    sounds.player()->render(values);
    return values;
  }

  TemporaryFolder folder;
  std::filesystem::path loose = folder / "assets";
};

TEST_F(Bundle, StandsInForAMissingFolderWithItsArtFontsMessagesAndShaders) {
  const Image expected = picture_from(loose, "zh");
  std::filesystem::remove_all(loose);
  EXPECT_TRUE(picture_from(folder / "shipped", "zh") == expected);
  EXPECT_FALSE(picture_from(folder / "shipped.zip", "en") == expected);
}

TEST_F(Bundle, PlaysItsSoundsAndMusic) {
  const std::vector<float> expected = sound_from(loose);
  EXPECT_GT(std::ranges::max(expected), 0.05F);
  EXPECT_TRUE(sound_from(folder / "shipped.zip") == expected);
}

TEST(ShippedGames, HaveAllTheirArtReadByTheFirstFramesWarming) {
  for (const char* game : {"shooter", "horde", "flappy", "snake"}) {
    Art art;
    art.load_folder(std::filesystem::path(SALVO_PROGRAM).parent_path() / "../share/salvo" / game);
    art.warm();
    const std::size_t frames = art.atlas().frames().size();
    for (const std::string& name : art.names()) art.clip(name);
    EXPECT_GT(frames, 0U) << game;
    EXPECT_EQ(art.atlas().frames().size(), frames) << game;
  }
}

}  // namespace
}  // namespace salvo::test
