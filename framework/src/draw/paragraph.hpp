#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "assets/glyphs/font.hpp"

namespace salvo {

// Text broken into lines and spaced out, in ems. It keeps its memory from one text to the next.
class Paragraph {
 public:
  static constexpr float line_height = 1.25F;
  static constexpr float baseline = 0.98F;  // from the top of a line, which centres capitals in it

  struct Placed {
    const Glyph* glyph;
    float x;
  };
  struct Line {
    std::size_t first, end;  // of its glyphs
    float width;
  };

  void set(std::string_view text, Font& font, float wrap);  // lines break at `wrap`, if it is above 0

  std::span<const Line> lines() const { return lines_; }
  std::span<const Placed> glyphs(const Line& line) const {
    return {glyphs_.data() + line.first, line.end - line.first};
  }
  vec2 size() const;

 private:
  void add_lines(std::size_t first, float wrap);

  std::vector<Placed> glyphs_;
  std::vector<Line> lines_;
};

}  // namespace salvo
