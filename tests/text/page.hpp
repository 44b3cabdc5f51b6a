#pragma once

#include "core/files.hpp"
#include "draw/recorder.hpp"
#include "draw/reference.hpp"
#include "support/helpers.hpp"
#include "text/box_font.hpp"

namespace salvo::test {

// A canvas with an asset folder to put fonts in.
class Page : public testing::Test, public Recorder {
 protected:
  Page() { canvas = Canvas(art, folder.path()); }

  void add_font(const std::filesystem::path& name, const BoxFont& font) {
    std::filesystem::create_directories((folder / name).parent_path());
    write_file(folder / name, font.bytes());
  }

  Image picture(FunctionRef<void()> body) { return reference_picture(canvas, {200, 100}, {}, body); }
  Image picture_of(std::string_view text, const TextStyle& style = {}, vec2 position = {10, 10}) {
    return picture([&] { canvas.text(position, text, style); });
  }
  float width_of(std::string_view text, const TextStyle& style = {}) { return canvas.measure(text, style).x; }

  // The size of each glyph that shows, from left to right. In one canvas, that tells most glyphs apart.
  std::vector<vec2> shapes_of(std::string_view text, TextStyle style = {}) {
    style.size = 128;
    std::vector<vec2> sizes;
    for (const Drawn& glyph : draw({.cull = false}, [&] { canvas.text({0, 0}, text, style); })) {
      sizes.push_back(glyph.shown.size);
    }
    return sizes;
  }

  static PixelRect inked(Image image) {
    for (Color& pixel : image.pixels) pixel.a = pixel.r;
    return visible_area(image);
  }

  TemporaryFolder folder;
};

}  // namespace salvo::test
