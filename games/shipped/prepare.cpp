// The steps of `./run ship` that must read files just as a game does:
//
//   salvo-prepare assets FROM TO    copies an asset folder or bundle to a plain folder
//   salvo-prepare icon FROM TO      writes a square PNG of a picture, or of an asset folder's emblem if it has one
#include <algorithm>
#include <cstdio>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <salvo/assets/art.hpp>
#include <salvo/core/error.hpp>

#include "core/files.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;

constexpr int icon_side = 256;

void copy_assets(const AssetFiles& from, const fs::path& to) {
  const FileList list = from.list();
  if (!list.skipped.empty()) fail("{}: {}", from.path(list.skipped[0].name).string(), list.skipped[0].cause);
  for (const std::string& name : list.files) {
    fs::create_directories((to / name).parent_path());
    write_file(to / name, from.open(name)->read_rest());
  }
}

// Each pixel is the mean of the texels under it, so that pixel art stays sharp and large art smooth.
Image fitted_to_icon(const Bitmap& picture) {
  const float texels_per_pixel = static_cast<float>(std::max(picture.width, picture.height)) / icon_side;
  const int samples = std::max(4, static_cast<int>(texels_per_pixel));  // along each side of a pixel
  Image icon(icon_side, icon_side);
  for (int pixel = 0; pixel < icon_side * icon_side; ++pixel) {
    const ivec2 corner = ivec2(pixel % icon_side, pixel / icon_side) - icon_side / 2;
    glm::ivec4 sum{0};
    for (int sample = 0; sample < samples * samples; ++sample) {
      const vec2 within = (vec2(ivec2(sample % samples, sample / samples)) + 0.5F) / static_cast<float>(samples);
      const ivec2 at(glm::floor((vec2(corner) + within) * texels_per_pixel + vec2(picture.size()) / 2.0F));
      if (at.x < 0 || at.y < 0 || at.x >= picture.width || at.y >= picture.height) continue;
      const Texel& texel = picture.at(at.x, at.y);
      sum += glm::ivec4(texel.r, texel.g, texel.b, texel.a);
    }
    if (sum.a == 0) continue;
    const glm::vec<4, std::uint8_t> straight(sum * 255 / sum.a);
    icon.pixels[pixel] = {straight.r, straight.g, straight.b, static_cast<std::uint8_t>(sum.a / (samples * samples))};
  }
  return icon;
}

void write_icon(const fs::path& from, const fs::path& to) {
  Art art;
  FrameId frame = 0;
  if (fs::is_regular_file(from)) {
    frame = art.atlas().add({.image = load_image(from), .trim = false});
  } else {
    art.load_folder(from);
    const std::optional<ClipId> emblem = art.find("emblem");
    if (!emblem) return;
    frame = art.frame(*emblem, 0);
  }
  save_png(to, fitted_to_icon(*art.atlas()[frame].bitmap));
}

}  // namespace
}  // namespace salvo

int main(int argc, char** argv) {
  try {
    const std::string_view command = argc == 4 ? argv[1] : "";
    if (command == "assets") {
      salvo::copy_assets(argv[2], argv[3]);
    } else if (command == "icon") {
      salvo::write_icon(argv[2], argv[3]);
    } else {
      salvo::fail("usage: salvo-prepare assets|icon FROM TO");
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
