// Outlined text that is partly transparent. Drawn glyph by glyph, outlines would show through the letters and darken
// each other. So each pixel is given to one glyph, whose masks then stand for all that touch it, and the text is drawn
// as its silhouette with the letters' light added. That equals drawing it opaque and then fading the whole.
#pragma once

#include <array>
#include <salvo/core/color.hpp>
#include <unordered_map>

#include "assets/text/face.hpp"
#include "draw/catalog.hpp"

namespace salvo {

inline constexpr std::uint32_t blank_cell = ~0U;

// `blank_cell` for a mask that shows nothing or is too large to keep.
std::uint32_t add_glyph_cell(Catalog& catalog, const GlyphMask& mask);

class FadingText {
 public:
  struct Masks {
    GlyphMask outlined, letter;
    std::uint32_t letter_cell = 0;  // for wherever no other letter touches it
  };
  struct Sprite {
    ivec2 pen;
    std::uint32_t cell;
    Color color;
    bool additive;
  };

  explicit FadingText(Catalog& catalog) : catalog_(catalog) {}

  void forget() { shares_.clear(); }  // when the catalog's cells, or any Masks, are gone
  void begin() { pieces_.clear(); }
  void add(Masks& masks, ivec2 pen);
  std::span<const Sprite> sprites(Color color, Color outline_color);  // in drawing order

 private:
  enum Part { silhouette, rim, letter };
  using Share = std::array<std::uint32_t, 3>;  // a glyph's cells by Part; 0 until made
  struct Piece {
    Masks* masks;
    ivec2 pen, min, max;
    std::uint64_t surroundings;  // a hash of its masks and of those that overlap them
    Share* share;
  };

  void hash_surroundings();
  std::uint32_t add_cell(const Piece& piece, Part part);
  void add_sprites(Part part, Color color, bool additive);

  Catalog& catalog_;
  std::unordered_map<std::uint64_t, Share> shares_;  // by surroundings
  std::vector<Piece> pieces_;
  std::vector<Sprite> sprites_;
};

}  // namespace salvo
