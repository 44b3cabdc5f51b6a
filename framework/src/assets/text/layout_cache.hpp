// Remembers what the shaper made of whole texts. Texts that differ only in their digits share one entry if the font's
// digits are interchangeable, so a score is shaped once for each number of digits, in any script.
#pragma once

#include <array>
#include <optional>

#include "assets/text/shaper.hpp"

namespace salvo {

class LayoutCache {
 public:
  LayoutCache(FontLibrary& library, Shaper& shaper) : library_(library), shaper_(shaper) {}

  TextLayout lay_out(std::string_view utf8, Font& font, float wrap);  // the result lasts until the next call

 private:
  // Everything is dropped when any of these is passed. The memory is kept, so a steady frame allocates none.
  static constexpr std::size_t most_texts = 1 << 14, most_glyphs = 1 << 17, most_bytes = 1 << 18;

  using Digits = std::optional<std::array<std::uint32_t, 10>>;  // their glyphs' numbers, if interchangeable
  struct Part {
    std::size_t first = 0, count = 0;
  };
  struct Zero {
    std::uint32_t glyph, source;  // where it is among its text's glyphs, and bytes
  };
  struct Entry {
    const Font* font;
    float wrap;
    bool pixel_font;
    Part text, glyphs, lines, zeros;
  };

  const Digits& digits_of(Font& font);
  const Entry& entry_for(std::string_view utf8, Font& font, float wrap);
  void clear();

  FontLibrary& library_;
  Shaper& shaper_;
  std::map<const Font*, Digits> digits_;
  std::string zeroed_;                // the text in hand, with 0 for each digit
  std::vector<std::uint32_t> slots_;  // by a text's hash: its place in entries_ plus 1, or 0
  std::vector<Entry> entries_;
  std::vector<char> texts_;
  std::vector<PlacedGlyph> glyphs_;
  std::vector<TextLine> lines_;
  std::vector<Zero> zeros_;
};

}  // namespace salvo
