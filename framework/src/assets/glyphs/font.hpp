#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <salvo/core/math.hpp>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace salvo {

// Removes the first character of UTF-8 text, which is not empty, and returns it. A bad byte is U+FFFD.
char32_t take_character(std::string_view& text);

// Measures are in ems and unhinted, so that text takes the same room at every size.
struct Glyph {
  char32_t character;
  std::uint32_t number;  // counts from 0, in the order of first use
  float advance;
  std::uint32_t face, index;
};

struct GlyphShape {
  float size;     // of the em, in pixels
  float shift;    // to the right, as a fraction of a pixel
  float outline;  // grows it by this many pixels
};

struct GlyphMask {
  ivec2 size{0};
  ivec2 offset{0};  // from the pen to its top left
  std::vector<std::uint8_t> alpha;
};

// A typeface, with others behind it for the characters that it lacks.
class Font {
 public:
  // `name` is an installed family, a file in `folder`, or empty for the default.
  Font(std::string_view name, bool bold, const std::filesystem::path& folder);
  ~Font();

  const Glyph& glyph(char32_t character) {
    return character < ascii && common_[character] ? *common_[character] : find(character);
  }
  float kerning(const Glyph& left, const Glyph& right) {
    if (left.character >= ascii || right.character >= ascii) return look_up_kerning(left, right);
    float& known = kerning_[left.character * ascii + right.character];
    if (std::isnan(known)) known = look_up_kerning(left, right);
    return known;
  }
  GlyphMask render(const Glyph& glyph, const GlyphShape& shape);

 private:
  static constexpr std::size_t ascii = 128;
  struct Faces;

  const Glyph& find(char32_t character);
  float look_up_kerning(const Glyph& left, const Glyph& right);

  std::unique_ptr<Faces> faces_;
  std::unordered_map<char32_t, Glyph> glyphs_;
  std::array<const Glyph*, ascii> common_{};
  std::vector<float> kerning_;  // NaN until asked for
};

}  // namespace salvo
