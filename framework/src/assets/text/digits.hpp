// A font's digits, known well enough to put other numbers into a text that was shaped with zeros.
#pragma once

#include <array>
#include <optional>

#include "assets/text/shaper.hpp"

namespace salvo {

struct Digits {
  // Nothing for a font whose digits do more than kern with each other.
  static std::optional<Digits> of(Font& font, FontLibrary& library, Shaper& shaper);

  // Writes 0 for each digit that can be put in later, and returns how many those are. Unless digits are
  // interchangeable, a number's first and last are left, so that HarfBuzz fits them to what stands beside them.
  std::size_t blank_out(std::string& text) const;
  // Whether this glyph of a text that was shaped after that is one of those zeros.
  bool is_blank(std::span<const PlacedGlyph> glyphs, std::span<const std::uint32_t> sources, std::size_t glyph,
                std::string_view text) const;

  std::uint32_t glyph_of(char digit) const { return numbers[digit - '0']; }
  float step(char from, char to) const { return steps[from - '0'][to - '0']; }

  std::array<std::uint32_t, 10> numbers{};
  std::array<std::array<float, 10>, 10> steps{};  // from one digit's pen to the next one's
  bool interchangeable = false;                   // of one width, and alike to all their neighbours
};

}  // namespace salvo
