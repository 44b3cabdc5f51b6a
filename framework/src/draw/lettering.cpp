#include "draw/lettering.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "draw/canvas_state.hpp"
#include "draw/record.hpp"

namespace salvo {
namespace {

constexpr float largest_drawn = 256;  // pixels; larger text is enlarged from this
constexpr float finely_placed = 32;   // smaller text is sized and placed to a quarter of a pixel
constexpr std::uint32_t blank = ~0U;

float to_step(float value, float step) { return std::round(value / step) * step; }

}  // namespace

Font& Lettering::lay_out(std::string_view text, const TextStyle& style) {
  auto named = std::ranges::find_if(
      fonts_, [&](const NamedFont& other) { return other.bold == style.bold && other.name == style.font; });
  if (named == fonts_.end()) {
    named = fonts_.insert(
        named, {std::string(style.font), style.bold, std::make_unique<Font>(style.font, style.bold, folder_)});
  }
  paragraph_.set(text, *named->font, style.wrap / style.size);
  return *named->font;
}

vec2 Lettering::measure(std::string_view text, const TextStyle& style) {
  lay_out(text, style);
  return paragraph_.size() * style.size;
}

Lettering::Strike& Lettering::strike(Font& font, float size, float outline) {
  if (std::exchange(generation_, catalog_.generation()) != catalog_.generation()) strikes_.clear();
  const Strike fresh{&font, size, outline, size < finely_placed ? 4U : 1U};
  return strikes_.try_emplace({&font, size, outline}, fresh).first->second;
}

std::uint32_t Lettering::cell(Strike& strike, const Glyph& glyph, std::uint32_t phase) {
  const std::size_t index = std::size_t{glyph.number} * strike.phases + phase;
  if (index >= strike.cells.size()) strike.cells.resize(2 * index + 1);
  if (strike.cells[index] != 0) return strike.cells[index];
  const float shift = static_cast<float>(phase) / static_cast<float>(strike.phases);
  const GlyphMask mask = strike.font->render(glyph, {strike.size, shift, strike.outline});
  const bool shows = !mask.alpha.empty() && std::max(mask.size.x, mask.size.y) <= Catalog::largest_picture;
  return strike.cells[index] = shows ? catalog_.add_mask(mask.size, mask.alpha, mask.offset) : blank;
}

void Lettering::add_glyphs(Stage& stage, vec2 position, const TextStyle& style, Strike& strike, Color color) {
  // Upright text at its drawn size is put on whole pixels, where every filter leaves it sharp.
  const bool sharp =
      stage.transform().axis.x == stage.scale() && std::abs(style.size * stage.scale() - strike.size) <= 0.5F;
  const float pixel = 1 / stage.scale();
  const vec2 scale(sharp ? pixel : style.size / strike.size), shift = stage.transform().shift;
  const vec2 reach(2 * style.size + style.outline);
  const auto phases = static_cast<float>(strike.phases);
  const unsigned features =
      (color != white ? unsigned{Batch::tinted} : 0) | (stage.turned() ? unsigned{Batch::turned} : 0);
  float top =
      position.y - style.align.y * static_cast<float>(paragraph_.lines().size()) * Paragraph::line_height * style.size;
  for (const Paragraph::Line& line : paragraph_.lines()) {
    const float left = position.x - style.align.x * line.width * style.size;
    float baseline = top + Paragraph::baseline * style.size;
    if (sharp) baseline = (std::round(baseline * stage.scale() + shift.y) - shift.y) * pixel;
    top += Paragraph::line_height * style.size;
    for (const auto& [glyph, x] : paragraph_.glyphs(line)) {
      vec2 pen{left + x * style.size, baseline};
      if (!stage.sees(pen, reach)) continue;
      std::uint32_t phase = 0;
      if (sharp) {
        const float steps = (pen.x * stage.scale() + shift.x) * phases + whole_bits;
        phase = std::bit_cast<std::uint32_t>(steps) & (strike.phases - 1);
        pen.x = ((steps - whole_bits - static_cast<float>(phase)) / phases - shift.x) * pixel;
      }
      const std::uint32_t shown = cell(strike, *glyph, phase);
      if (shown != blank) stage.layer().add(make_record(pen, shown, scale, color), features, position.y);
    }
  }
}

void Lettering::draw(Stage& stage, vec2 position, std::string_view text, const TextStyle& style) {
  const float pixels = style.size * stage.scale();
  if (text.empty() || !std::isfinite(pixels) || pixels <= 0) return;
  Font& font = lay_out(text, style);
  const float size = to_step(std::clamp(pixels, 1.0F, largest_drawn), pixels < finely_placed ? 0.25F : 1);
  if (style.outline > 0) {
    const float outline = to_step(std::min(style.outline / style.size, 0.5F) * size, 0.25F);
    const Color color = style.outline_color.faded(static_cast<float>(style.color.a) / 255);
    add_glyphs(stage, position, style, strike(font, size, outline), color);
  }
  add_glyphs(stage, position, style, strike(font, size, 0), style.color);
}

void Canvas::text(vec2 position, std::string_view utf8, const TextStyle& style) {
  state_->lettering.draw(state_->drawing(), position, utf8, style);
}

void Canvas::formatted(vec2 position, const TextStyle& style, fmt::string_view format, fmt::format_args values) {
  fmt::memory_buffer filled;
  fmt::vformat_to(fmt::appender(filled), format, values);
  text(position, {filled.data(), filled.size()}, style);
}

vec2 Canvas::measure(std::string_view utf8, const TextStyle& style) { return state_->lettering.measure(utf8, style); }

}  // namespace salvo
