// Writes .aseprite files chunk by chunk, for the tests and the fuzzer's seeds.
#pragma once

#include <salvo/assets/artwork.hpp>

#include "assets/fixtures.hpp"

namespace salvo::test::ase {

using Chunks = std::vector<std::string>;

struct Header {
  ivec2 size{1, 1};
  int bits = 32;
  int flags = 1;  // 1: layers have opacity; 2: groups are composed
  int transparent_index = 0;
  std::vector<int> durations_ms;  // a frame without one has the header's, which is 100
};
std::string file(const Header& header, const std::vector<Chunks>& frames);

std::string chunk(int type, const std::string& contents);

inline constexpr int hidden = 0, visible = 1, background = 9, reference = 65;
inline constexpr int group = 1, tilemap = 2;
struct Layer {
  int flags = visible;
  int kind = 0;
  int level = 0;
  int mode = 0;
  int opacity = 255;
  int tileset = 0;
};
std::string layer(const Layer& layer = {});

// A size, and pixels or tiles as the file has them.
struct Pixels {
  ivec2 size;
  std::string bytes;
};
Pixels rgba(const Image& image);
Pixels rgba(std::string_view rows);  // as for picture()

struct Cel {
  int layer = 0;
  ivec2 at{0, 0};
  int opacity = 255;
  int z_index = 0;
};
std::string cel(const Cel& cel, const Pixels& pixels, bool compressed = true);
std::string linked_cel(const Cel& cel, int frame);

inline constexpr std::uint32_t flip_x = 1U << 31, flip_y = 1U << 30, transpose = 1U << 29;
std::string tilemap_cel(const Cel& cel, int columns, const std::vector<std::uint32_t>& tiles);
// `strip` is the tiles, one below another. The flags say that they are in the file, and that tile 0 is the empty one.
std::string tileset(int id, int tile_height, const Pixels& strip, int flags = 6);

std::string palette(int size, int first, const std::vector<Color>& colors);

struct Tag {
  std::string name;
  int from = 0, to = 0, direction = 0, repeat = 0;
};
std::string tags(const std::vector<Tag>& tags);
std::string slice(const Artwork::Slice& slice);  // the first key says whether it has a centre and a pivot

}  // namespace salvo::test::ase
