// From a string and a font's name to glyphs in lines, by the quickest way that gives the shaper's own result.
#pragma once

#include <deque>

#include "assets/text/layout_cache.hpp"
#include "assets/text/pair_cache.hpp"

namespace salvo {

class Typesetter {
 public:
  explicit Typesetter(AssetFiles files) : library_(std::move(files)) {}
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;

  void set_language(std::string_view tag);  // which decides fonts, some letters' forms and where lines break
  // Lines break at `wrap` ems, if it is above 0. The result lasts until the next call.
  TextLayout lay_out(std::string_view utf8, std::string_view font, bool bold, float wrap);
  GlyphMask render(std::uint32_t glyph, const GlyphShape& shape) const;

 private:
  struct NamedFont {
    std::string name;
    bool bold;
    std::uint16_t id;
    Font font;
  };

  NamedFont& find(std::string_view name, bool bold);

  FontLibrary library_;
  Shaper shaper_{library_};
  PairCache pairs_{library_, shaper_};
  LayoutCache layouts_{library_, shaper_};
  std::string language_ = "en";
  std::deque<NamedFont> fonts_;
  std::vector<NamedFont*> in_language_;
};

}  // namespace salvo
