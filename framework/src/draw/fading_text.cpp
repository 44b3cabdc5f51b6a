#include "draw/fading_text.hpp"

#include <algorithm>

namespace salvo {
namespace {

std::uint64_t scrambled(std::uint64_t value) {
  value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U;
  return (value ^ value >> 29) * 0xBF58476D1CE4E5B9U;
}

std::uint64_t identity_of(const FadingText::Masks* masks) { return scrambled(reinterpret_cast<std::uintptr_t>(masks)); }

std::uint64_t neighbour_hash(const FadingText::Masks* masks, ivec2 offset) {
  return scrambled(identity_of(masks) +
                   (std::uint64_t{static_cast<std::uint32_t>(offset.x)} << 32 | static_cast<std::uint32_t>(offset.y)));
}

// From 0 to 1, at a point that is measured from the pen.
float coverage(const GlyphMask& mask, ivec2 point) { return static_cast<float>(mask.at(point - mask.offset)) / 255; }

std::uint8_t level_of(float fraction) { return static_cast<std::uint8_t>(std::lround(fraction * 255)); }

}  // namespace

std::uint32_t add_glyph_cell(Catalog& catalog, const GlyphMask& mask) {
  const bool shows = !mask.alpha.empty() && std::max(mask.size.x, mask.size.y) <= Catalog::largest_picture;
  return shows ? catalog.add_mask(mask.size, mask.alpha, mask.offset) : blank_cell;
}

void FadingText::add(Masks& masks, ivec2 pen) {
  const ivec2 min = pen + masks.outlined.offset;
  if (masks.outlined.alpha.empty()) return;
  pieces_.push_back({&masks, pen, min, min + masks.outlined.size, identity_of(&masks), nullptr});
}

// Sorts the pieces from left to right. A pixel belongs to the first that covers it.
void FadingText::hash_surroundings() {
  const auto place = [](const Piece& piece) { return std::tuple(piece.min.x, piece.min.y, piece.masks); };
  if (!std::ranges::is_sorted(pieces_, {}, place)) std::ranges::sort(pieces_, {}, place);
  for (auto one = pieces_.begin(); one != pieces_.end(); ++one) {
    for (auto other = one + 1; other != pieces_.end() && other->min.x < one->max.x; ++other) {
      if (other->min.y >= one->max.y || one->min.y >= other->max.y) continue;
      one->surroundings += neighbour_hash(other->masks, other->pen - one->pen);
      other->surroundings += 3 * neighbour_hash(one->masks, one->pen - other->pen);
    }
  }
}

std::uint32_t FadingText::add_cell(const Piece& piece, Part part) {
  std::vector<const Piece*> near;
  for (const Piece& other : pieces_) {
    if (other.min.x < piece.max.x && piece.min.x < other.max.x && other.min.y < piece.max.y &&
        piece.min.y < other.max.y) {
      near.push_back(&other);
    }
  }
  Masks& own = *piece.masks;
  GlyphMask mask = part == letter ? own.letter : own.outlined;
  for (int i = 0; i < std::ssize(mask.alpha); ++i) {
    const ivec2 point = piece.pen + mask.offset + ivec2(i % mask.size.x, i / mask.size.x);
    float no_outline = 1, no_letter = 1;
    const Piece* owner = nullptr;
    for (const Piece* other : near) {
      const float outlined = coverage(other->masks->outlined, point - other->pen);
      const float lettered = coverage(other->masks->letter, point - other->pen);
      if (owner == nullptr && (lettered > 0 || (part != letter && outlined > 0))) owner = other;
      no_outline *= 1 - outlined;
      no_letter *= 1 - lettered;
    }
    const std::array<float, 3> parts{1 - no_outline * no_letter, (1 - no_outline) * no_letter, 1 - no_letter};
    mask.alpha[i] = owner == &piece ? level_of(parts[part]) : 0;
  }
  if (part != letter || mask.alpha != own.letter.alpha) return add_glyph_cell(catalog_, mask);
  if (own.letter_cell == 0) own.letter_cell = add_glyph_cell(catalog_, mask);
  return own.letter_cell;
}

void FadingText::add_sprites(Part part, Color color, bool additive) {
  if (color.a == 0 || (additive && (color.r | color.g | color.b) == 0)) return;
  for (const Piece& piece : pieces_) {
    std::uint32_t& cell = (*piece.share)[part];
    if (cell == 0) cell = add_cell(piece, part);
    if (cell != blank_cell) sprites_.push_back({piece.pen, cell, color, additive});
  }
}

std::span<const FadingText::Sprite> FadingText::sprites(Color color, Color outline_color) {
  hash_surroundings();
  for (Piece& piece : pieces_) piece.share = &shares_[piece.surroundings];

  // The silhouette carries the light that letters and rim have in common, which spares one of them a pass.
  const bool solid = outline_color.a == 255;
  const Color common = solid ? Color{std::min(color.r, outline_color.r), std::min(color.g, outline_color.g),
                                     std::min(color.b, outline_color.b)}
                             : black;
  const auto beyond_common = [&](Color full, std::uint8_t alpha) {
    return Color{static_cast<std::uint8_t>(full.r - common.r), static_cast<std::uint8_t>(full.g - common.g),
                 static_cast<std::uint8_t>(full.b - common.b), alpha};
  };
  const float opacity = static_cast<float>(color.a) / 255;
  const float rim_opacity = opacity * static_cast<float>(outline_color.a) / 255;
  const std::uint8_t rim_alpha = solid ? color.a : level_of(rim_opacity);
  sprites_.clear();
  add_sprites(silhouette, {common.r, common.g, common.b, rim_alpha}, false);
  // The letters hide more of what is behind them than a faint rim does.
  if (!solid) add_sprites(letter, {0, 0, 0, level_of((opacity - rim_opacity) / (1 - rim_opacity))}, false);
  add_sprites(rim, beyond_common(outline_color, rim_alpha), true);
  add_sprites(letter, beyond_common(color, color.a), true);
  return sprites_;
}

}  // namespace salvo
