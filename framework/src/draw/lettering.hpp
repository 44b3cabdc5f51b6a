#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "draw/paragraph.hpp"
#include "draw/stage.hpp"

namespace salvo {

// Turns text into sprites. Glyphs are drawn on first use at the size in pixels at which they show.
class Lettering {
 public:
  Lettering(Catalog& catalog, const std::filesystem::path& folder) : catalog_(catalog), folder_(folder) {}

  vec2 measure(std::string_view text, const TextStyle& style);
  void draw(Stage& stage, vec2 position, std::string_view text, const TextStyle& style);

 private:
  struct NamedFont {
    std::string name;
    bool bold;
    std::unique_ptr<Font> font;
  };
  // A font at one size and thickness.
  struct Strike {
    Font* font;
    float size, outline;               // pixels
    std::uint32_t phases;              // how many positions within a pixel a glyph is drawn at
    std::vector<std::uint32_t> cells;  // by glyph number and phase; 0 until drawn
  };

  Font& lay_out(std::string_view text, const TextStyle& style);
  Strike& strike(Font& font, float size, float outline);
  std::uint32_t cell(Strike& strike, const Glyph& glyph, std::uint32_t phase);
  void add_glyphs(Stage& stage, vec2 position, const TextStyle& style, Strike& strike, Color color);

  Catalog& catalog_;
  const std::filesystem::path& folder_;
  std::vector<NamedFont> fonts_;
  std::map<std::tuple<Font*, float, float>, Strike> strikes_;
  std::uint64_t generation_ = 0;  // of the catalog that the strikes' cells are in
  Paragraph paragraph_;
};

}  // namespace salvo
