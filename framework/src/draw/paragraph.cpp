#include "draw/paragraph.hpp"

#include <algorithm>
#include <utility>

namespace salvo {
namespace {

constexpr float tab_ems = 2;

bool invisible(char32_t character) { return character < ' ' || character == 0x7F || character == U'\uFEFF'; }

// Chinese and Japanese may break between any two characters, but for the punctuation that clings to one.
bool may_break(char32_t before, char32_t after) {
  constexpr std::u32string_view closing = U" ,.!?:;)、。，．！？：；）」』》”’…", opening = U"(（「『《“‘";
  constexpr char32_t first_ideographic = 0x2E80;
  if (before == ' ') return after != ' ';
  return std::max(before, after) >= first_ideographic && closing.find(after) == std::u32string_view::npos &&
         opening.find(before) == std::u32string_view::npos;
}

}  // namespace

void Paragraph::set(std::string_view text, Font& font, float wrap) {
  glyphs_.clear();
  lines_.clear();
  std::size_t first = 0;
  float pen = 0;
  while (!text.empty()) {
    char32_t character = static_cast<unsigned char>(text.front());
    if (character < 0x80) {
      text.remove_prefix(1);
    } else {
      character = take_character(text);
    }
    if (character == '\n') {
      add_lines(std::exchange(first, glyphs_.size()), wrap);
      pen = 0;
    } else if (character == '\t') {
      glyphs_.push_back({&font.glyph(' '), pen});
      pen = (std::floor(pen / tab_ems) + 1) * tab_ems;
    } else if (!invisible(character)) {
      const Glyph& glyph = font.glyph(character);
      if (glyphs_.size() > first) pen += font.kerning(*glyphs_.back().glyph, glyph);
      glyphs_.push_back({&glyph, pen});
      pen += glyph.advance;
    }
  }
  add_lines(first, wrap);
}

// Makes lines of the glyphs from `first` on, which were spaced as one.
void Paragraph::add_lines(std::size_t first, float wrap) {
  const auto character = [&](std::size_t i) { return glyphs_[i].glyph->character; };
  const auto right_of = [&](std::size_t i) { return glyphs_[i].x + glyphs_[i].glyph->advance; };
  float left = 0;
  const auto add_line = [&](std::size_t end) {
    lines_.push_back({first, end, end > first ? right_of(end - 1) - left : 0});
    for (std::size_t i = first; i < end && left != 0; ++i) glyphs_[i].x -= left;
  };
  for (std::size_t i = first + 1, last_break = first; wrap > 0 && i < glyphs_.size(); ++i) {
    if (may_break(character(i - 1), character(i))) last_break = i;
    // The slack lets a text fit the width that measuring it gave.
    if (character(i) == ' ' || right_of(i) - left <= wrap + 1e-3F) continue;
    const std::size_t next = last_break > first ? last_break : i;
    std::size_t end = next;
    while (end > first && character(end - 1) == ' ') --end;
    add_line(end);
    i = first = next;
    left = glyphs_[next].x;
  }
  add_line(glyphs_.size());
}

vec2 Paragraph::size() const {
  return {std::ranges::max(lines_, {}, &Line::width).width, static_cast<float>(lines_.size()) * line_height};
}

}  // namespace salvo
