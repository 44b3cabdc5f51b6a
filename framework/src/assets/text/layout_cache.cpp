#include "assets/text/layout_cache.hpp"

#include <algorithm>

namespace salvo {

const LayoutCache::Digits& LayoutCache::digits_of(Font& font) {
  const auto [known, fresh] = digits_.try_emplace(&font);
  if (!fresh) return known->second;
  const Face& face = font.face_for('0');
  const float width = shaper_.lay_out("0", font, 0).lines[0].width;
  std::array<std::uint32_t, 10> indices{}, numbers{};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto digit = static_cast<char>('0' + i);
    if (&font.face_for(digit) != &face || shaper_.lay_out({&digit, 1}, font, 0).lines[0].width != width) {
      return known->second;
    }
    indices[i] = face.glyph_of(digit);
    numbers[i] = library_.number(face, indices[i]);
  }
  if (library_.lookups(face).treats_alike(indices)) known->second = numbers;
  return known->second;
}

void LayoutCache::clear() {
  slots_.assign(2 * most_texts, 0);
  const auto empty = [](auto& all, std::size_t most) {
    all.clear();
    all.reserve(most + most / 8);  // the text that passes the limit is still added
  };
  empty(entries_, most_texts);
  empty(texts_, most_bytes);
  empty(glyphs_, most_glyphs);
  empty(lines_, 2 * most_texts);
  empty(zeros_, most_glyphs);
}

const LayoutCache::Entry& LayoutCache::entry_for(std::string_view utf8, Font& font, float wrap) {
  if (slots_.empty()) clear();
  const std::size_t hash = std::hash<std::string_view>()(utf8) + std::hash<float>()(wrap) + std::hash<Font*>()(&font);
  std::size_t slot = hash % (2 * most_texts);
  for (; slots_[slot] != 0; slot = (slot + 1) % (2 * most_texts)) {
    const Entry& entry = entries_[slots_[slot] - 1];
    if (entry.font == &font && entry.wrap == wrap &&
        std::string_view(texts_.data() + entry.text.first, entry.text.count) == utf8) {
      return entry;
    }
  }
  if (entries_.size() >= most_texts || texts_.size() > most_bytes || glyphs_.size() > most_glyphs ||
      lines_.size() > 2 * most_texts) {
    clear();
    slot = hash % (2 * most_texts);
  }

  const TextLayout layout = shaper_.lay_out(utf8, font, wrap);
  const auto append = [](auto& all, const auto& more) {
    all.insert(all.end(), more.begin(), more.end());
    return Part{all.size() - more.size(), more.size()};
  };
  Entry entry{&font,
              wrap,
              layout.pixel_font,
              append(texts_, utf8),
              append(glyphs_, layout.glyphs),
              append(lines_, layout.lines),
              {zeros_.size(), 0}};
  const Digits& digits = digits_.at(&font);
  for (std::uint32_t i = 0; digits && i < layout.glyphs.size(); ++i) {
    const std::uint32_t source = shaper_.sources()[i];
    if (utf8[source] == '0' && layout.glyphs[i].number == digits->front()) zeros_.push_back({i, source});
  }
  entry.zeros.count = zeros_.size() - entry.zeros.first;
  slots_[slot] = static_cast<std::uint32_t>(entries_.size() + 1);
  return entries_.emplace_back(entry);
}

TextLayout LayoutCache::lay_out(std::string_view utf8, Font& font, float wrap) {
  const Digits& digits = digits_of(font);
  const Entry* entry = nullptr;
  if (digits) {
    zeroed_ = utf8;
    std::uint32_t count = 0;
    for (char& byte : zeroed_) {
      const bool digit = byte >= '0' && byte <= '9';
      count += digit ? 1 : 0;
      byte = digit ? '0' : byte;
    }
    entry = &entry_for(zeroed_, font, wrap);
    if (entry->zeros.count != count) entry = nullptr;  // some took another shape, as in a fraction
  }
  if (entry == nullptr) entry = &entry_for(utf8, font, wrap);

  const std::span glyphs = std::span(glyphs_).subspan(entry->glyphs.first, entry->glyphs.count);
  for (const Zero& zero : std::span(zeros_).subspan(entry->zeros.first, entry->zeros.count)) {
    glyphs[zero.glyph].number = (*digits)[utf8[zero.source] - '0'];
  }
  return {glyphs, std::span(lines_).subspan(entry->lines.first, entry->lines.count), entry->pixel_font};
}

}  // namespace salvo
