#include <salvo/assets/art.hpp>
#include <sstream>

#include "assets/art/importers.hpp"
#include "assets/aseprite_fixtures.hpp"
#include "fuzz/targets.hpp"

namespace salvo::fuzz {
namespace {

using namespace test;
using Seeds = std::vector<std::string>;

// Small, so that inputs reach the limits and each run stays quick.
constexpr ImportLimits limits{.side = 200, .pixels = 1 << 16, .frames = 64, .bytes = 1 << 18, .nesting = 12};

const std::string& sheet_picture() {
  static const std::string bytes = png("rgbw.rgb/..rrggbb/wwww..../rrrrgggg/b.b.b.b./.g.g.g.g");
  return bytes;
}

// Whatever an importer accepts must pack and play.
void play(const Artwork& artwork) {
  for (const Artwork::Frame& frame : artwork.frames) {
    if (frame.duration_ms > 5000) return;  // long tables only slow the search
  }
  Art art({.page_size = 64});
  try {
    art.add("a", artwork);
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
  for (const std::string& name : art.names()) {
    const std::optional<ClipId> clip = art.find(name);
    for (const std::uint32_t age : {0U, 7U, 0xFFFF'FFFFU}) {
      if (clip && art.frame(*clip, age) >= art.atlas().frames().size()) throw std::logic_error("no such frame");
    }
  }
}

void read_any(std::string_view bytes) {
  static const std::string page = R"({"frames":{"z":{"frame":{"x":0,"y":0,"w":1,"h":1}}},"animations":{"run":["z"]},
      "meta":{"image":"a.png","related_multi_packs":["a.json"]}})";
  static const AssetFiles files =
      AssetFiles::unzip(zip({{"a.json", ""}, {"a.png", sheet_picture()}, {"b.json", page}}));
  Budget budget(limits);
  Source source(files, {"a.json"}, budget);
  play(read_artwork(source, 0, bytes, {}, budget));
}

// Each line is the name of a picture in an archive.
void read_names(std::string_view bytes) {
  static const AssetFiles pictures = AssetFiles::unzip(zip({{"a.png", sheet_picture()}}, Packing::stored));
  std::vector<ZipMember> members;
  std::istringstream lines{std::string(bytes)};
  for (std::string name; std::getline(lines, name);) {
    members.push_back({.name = name, .open = [] { return pictures.open("a.png"); }});
  }
  Budget budget(limits);
  Source source(std::move(members), budget);
  for (const NamedArtwork& piece : read_collection(source, budget)) play(piece.artwork);
}

Seeds png_seeds() { return {sheet_picture(), png("r")}; }

Seeds jpeg_seeds() {
  const Image image = picture("rgb/ww.");
  return {jpeg(image, {6}), jpeg(image, {3, true}), jpeg(image, {.cmyk = true}), jpeg(image, {.grey = true})};
}

Seeds gif_seeds() {
  return {gif({4, 3}, {{"rgbw/..../rrrr"}, {"g.", {1, 1}, 2, 2}, {"b/w/r", {3, 0}, 0, 3, true}}, 2),
          gif({1, 1}, {{"r"}}, {})};
}

Seeds webp_seeds() {
  const Image image = picture("rgb/ww.");
  return {webp(image), webp(image, true),
          animated_webp({4, 3}, {{"rgb/ww."}, {"g.", {2, 2}, 0, true, true}, {"b"}}, 2)};
}

Seeds aseprite_seeds() {
  using namespace ase;
  return {file({.size = {4, 3}, .flags = 3},
               {{layer({background}), layer({.kind = group, .mode = 12, .opacity = 99}), layer({.level = 1, .mode = 9}),
                 cel({}, rgba("rgb/ww.")), cel({2, {-1, 2}, 200, -1}, rgba("rg/b."), false), tags({{"a", 0, 1, 3, 2}}),
                 slice({"s", {{0, {1, 1, 2, 2}, {0, 0, 1, 1}, {{1, 2}}}, {1, {}}}})},
                {linked_cel({2}, 0)}}),
          file({.size = {5, 5}, .bits = 8, .transparent_index = 1},
               {{chunk(4, {"\1\0\1\1rgb", 7}), palette(4, 1, {red, green, blue}),
                 tileset(0, 2, {{3, 4}, "\1\1\1\1\1\1\2\3\1\3\2\2"}), layer({.kind = tilemap}),
                 tilemap_cel({0, {-1, 1}}, 2, {1, 0, 1 | transpose | flip_x, 1 | flip_y})},
                {palette(4, 2, {white}), linked_cel({}, 0)}}),
          file({.size = {2, 1}, .bits = 16}, {{layer(), cel({}, {{2, 1}, "grey"}, false)}})};
}

Seeds piskel_seeds() {
  const std::string grid = R"json([["#f00","TRANSPARENT"],["#00FF00","rgba(0, 0, 255, 0.5)"]])json";
  const std::string strip = R"({"frameCount":2,"base64PNG":")" + data_uri(picture("rgbw")) + "\"}";
  return {piskel({2, 1}, {piskel_layer(picture("rg.b"), 2, "0.5"), strip}, R"("fps":8,"hiddenFrames":["",1],)"),
          piskel({2, 2}, {R"({"frames":[)" + json_string(grid) + "]}"}, "", 1), "[" + grid + "]"};
}

Seeds sheet_seeds() {
  return {
      R"({"frames":{"a 0":{"frame":{"x":0,"y":0,"w":4,"h":4},"spriteSourceSize":{"x":1,"y":1,"w":2,"h":2},
"sourceSize":{"w":5,"h":5},"duration":70},"a 1":{"frame":{"x":4,"y":0,"w":2,"h":3}},"a 3":{"frame":{"x":1,"y":2,"w":2,"h":3}}},
"meta":{"image":"a.png","scale":"1","frameTags":[{"name":"a","from":0,"to":2,"direction":"pingpong_reverse","repeat":"3"}],
"slices":[{"keys":[{"frame":1,"bounds":{"x":1,"y":1},"pivot":{"x":1,"y":2}}]}]}})",
      R"({"frames":[{"filename":"r/1.png","rotated":true,"frame":{"x":1,"y":1,"w":3,"h":2},"anchor":{"x":0.5,"y":1},
"verticesUV":[[1,1],[3,1],[1,4]],"triangles":[[0,1,2]]}],"animations":{"run":["r/1.png","z"]},
"meta":{"related_multi_packs":["b.json"]}})",
      R"({"frames":{"h (x) #a 0.ase":{"frame":{"x":0,"y":0,"w":1,"h":1}},"h (y) #a 1.ase":{"frame":{"x":0,"y":0,"w":1,"h":1},
"spriteSourceSize":{"x":1,"y":0,"w":1,"h":1},"sourceSize":{"w":1,"h":1},"duration":9},"x_b_3":{"frame":{"x":0,"y":0,"w":1,"h":1}}},
"meta":{"layers":[{"name":"x"}],"frameTags":[{"name":"a","from":0,"to":1},{"name":"b","from":2,"to":3}]}})",
      R"({"textures":[{"image":")" + data_uri(picture("rg")) +
          R"(","scale":2,"frames":[{"filename":"f_1","frame":{"x":0,"y":0,"w":2,"h":1}}]}]})"};
}

Seeds zip_seeds() {
  return {zip({{"d/1.png", png("r")}, {"d/2.png", png("g")}, {"__MACOSX/._1.png", "x"}}),
          zip({{"a.json", sheet_seeds()[0]}, {"a.png", sheet_picture()}, {"b.gif", gif_seeds()[1]}})};
}

Seeds name_seeds() {
  return {"l0_s_1.png\nl0_s_2.png\nl1_s_1.png\nl1_s_2.png", "Layer 1_s_1.png\ntop_s_1.png",
          "a/run (1).PNG\na/run (2).jpg\na.png\ntiles@4x2.png\nspaced@1x1+0+1.png\nf_1_delay-0.1s.png"};
}

}  // namespace

std::vector<Target> art_targets() {
  return {{"png", read_any, png_seeds},     {"jpeg", read_any, jpeg_seeds},         {"gif", read_any, gif_seeds},
          {"webp", read_any, webp_seeds},   {"aseprite", read_any, aseprite_seeds}, {"piskel", read_any, piskel_seeds},
          {"sheet", read_any, sheet_seeds}, {"zip", read_any, zip_seeds},           {"names", read_names, name_seeds}};
}

}  // namespace salvo::fuzz
