// A canvas's pools of floating numbers.
#include <salvo/core/profile.hpp>

#include "draw/record.hpp"
#include "draw/stamps.hpp"

namespace salvo {
namespace {

constexpr float largest_number = 1e18F;
constexpr std::size_t most_pieces = 13;  // a sign, a prefix, ten pairs of digits and a suffix
constexpr float widest_number = 14;      // ems, without a prefix or a suffix
constexpr float largest_numerals = 256;  // pixels; larger numbers are enlarged from this
constexpr int most_doublings = 3;        // or halvings, of the size at which numerals are made for a scaled number

float nearest_whole(float value) { return value + whole_bits - whole_bits; }  // up to 4 million

// NOLINTNEXTLINE(bugprone-incorrect-roundings): exact for a float of 0 or more, and far faster than std::llround
std::int64_t nearest_integer(float value) { return static_cast<std::int64_t>(double{value} + 0.5); }

// Writes the numbers of one call.
class NumberWriter {
 public:
  NumberWriter(Canvas::State& state, const NumberStyle& style)
      : state_(state), builder_(state.drawing()), style_(style) {}

  // Each record's `look` holds its value.
  void add(std::span<const Record> stamps) {
    Layer& layer = builder_.layer();
    const unsigned features = Batch::tinted | (builder_.turned() ? unsigned{Batch::turned} : 0);
    const float pixels = builder_.scale(), pixel = 1 / pixels;
    const vec2 shift = builder_.transform().shift;
    const bool upright = builder_.transform().axis.x == pixels;
    const bool bare = style_.prefix.empty() && style_.suffix.empty();
    // On whole pixels, a number at its own size is sharp under every filter.
    const auto left_end = [&](vec2 center, float width, float texel) {
      const vec2 on_pixels = center * pixels + shift;
      if (upright) center = (vec2(nearest_whole(on_pixels.x), nearest_whole(on_pixels.y)) - shift) * pixel;
      return vec2(center.x - nearest_whole(width / 2) * texel, center.y);
    };
    const auto in_sight = [&](vec2 center, float width, float scale) {
      return builder_.sees(center, {width / 2 + style_.size * scale, style_.size * scale});
    };
    std::array<Numerals::Piece, most_pieces> pieces;
    for (const Record& stamp : stamps) {
      const float value = std::bit_cast<float>(stamp.look), scale = scale_of(stamp);
      if (const bool shows = std::abs(value) <= largest_number && scale > 0; !shows) continue;
      const Size& size = size_for(scale);
      const float texel = scale * size.texel;
      const vec2 center(stamp.x, stamp.y);

      // Most numbers are one piece or two, in no order that a branch could foresee. So write two, and keep as many.
      if (Record* const room = layer.room_for(2); room && bare && value >= 0 && value < 9999) {
        const auto whole = static_cast<std::uint32_t>(nearest_integer(value)), hundreds = whole / 100;
        const std::uint32_t two = hundreds > 0 ? 1 : 0, leading = hundreds + (whole & (two - 1));
        const Numerals::Piece first = size.numerals->digits(leading, leading >= 10);
        const Numerals::Piece last = size.numerals->digits(whole - hundreds * 100, whole >= 10);
        if (first.cell != blank_cell && last.cell != blank_cell) {
          const float width = first.advance + last.advance * static_cast<float>(two);
          if (!in_sight(center, width * texel, scale)) continue;
          const vec2 pen = left_end(center, width, texel);
          room[0] = make_record(pen, first.cell, vec2(texel), stamp.tint);
          room[1] = make_record({pen.x + first.advance * texel, pen.y}, last.cell, vec2(texel), stamp.tint);
          layer.keep(1 + two, features);
          continue;
        }
      }

      // From right to left.
      std::size_t count = 0;
      float width = 0;
      const auto prepend = [&](Numerals::Piece piece) {
        pieces[count++] = piece;
        width += piece.advance;
      };
      if (size.suffix.cell != 0) prepend(size.suffix);
      auto left = static_cast<std::uint64_t>(nearest_integer(std::abs(value)));
      for (; left >= 100; left /= 100) prepend(size.numerals->digits(static_cast<std::uint32_t>(left % 100), true));
      prepend(size.numerals->digits(static_cast<std::uint32_t>(left), left >= 10));
      if (size.prefix.cell != 0) prepend(size.prefix);
      if (value <= -0.5F) prepend(size.minus);

      if (!in_sight(center, width * texel, scale)) continue;
      vec2 pen = left_end(center, width, texel);
      while (count > 0) {
        const Numerals::Piece piece = pieces[--count];
        if (piece.cell != blank_cell)
          layer.add(make_record(pen, piece.cell, vec2(texel), stamp.tint), features, stamp.y);
        pen.x += piece.advance * texel;
      }
    }
  }

 private:
  struct Size {
    Numerals* numerals = nullptr;
    float texel = 0;  // in the layer's units, at a scale of 1
    Numerals::Piece minus, prefix, suffix;
  };

  // The numerals that this scale shows at 0.57 to 1.15 pixels a texel.
  const Size& size_for(float scale) {
    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(scale * 0.87F) >> 23) - 126;
    const int doublings = std::clamp(exponent, -most_doublings, most_doublings);
    Size& size = sizes_[doublings + most_doublings];
    if (!size.numerals) [[unlikely]] {
      size = make_size(std::ldexp(builder_.scale(), doublings));
    }
    return size;
  }

  [[gnu::noinline]] Size make_size(float pixels_a_unit) const {
    const float wanted = style_.size * pixels_a_unit, size = std::round(std::clamp(wanted, 1.0F, largest_numerals));
    const float outline = style_.outline > 0 ? std::min(style_.outline / style_.size, 0.5F) * size : 0;
    Numerals& numerals = state_.lettering.numerals(size, std::round(outline * 4) / 4, builder_.state().filter, style_);
    const auto word = [&](std::string_view text) { return text.empty() ? Numerals::Piece{} : numerals.word(text); };
    const bool sharp = wanted >= 1 && std::abs(wanted - size) <= 0.5F;
    return {&numerals, sharp ? 1 / pixels_a_unit : style_.size / size, word("-"), word(style_.prefix),
            word(style_.suffix)};
  }

  Canvas::State& state_;
  PassBuilder& builder_;
  const NumberStyle& style_;
  std::array<Size, 2 * most_doublings + 1> sizes_{};
};

}  // namespace

void Canvas::numbers(View entities, const ColumnType& values, const NumberStyle& style) {
  const Zone zone("numbers");
  NumberWriter writer(*state_, style);
  if (!values.is_float) fail("numbers needs a column of floats, and {} is not one", values.name);
  const void* const column = entities.pool().need_column(values, "numbers");
  if (!std::isfinite(style.size) || style.size <= 0) return;
  const auto added = static_cast<float>(style.prefix.size() + style.suffix.size());
  const Stamp stamp{
      .radius = style.size * (widest_number + added) / 2,
      .style = {.tint = style.color, .tint_over_life = style.tint_over_life, .scale_over_life = style.scale_over_life},
      .looks = column};
  for_each_stamp(*state_, entities, stamp, [&](std::span<const Record> stamps) { writer.add(stamps); });
}

}  // namespace salvo
