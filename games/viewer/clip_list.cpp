#include "viewer/clip_list.hpp"

#include <utility>

#include "viewer/layout.hpp"

namespace salvo::viewer {
namespace {

constexpr float heading_height = 58, row_height = 24, list_margin = 8;
constexpr Color dim = cream.faded(0.55F);

int rows_in(Rect area) { return std::max(static_cast<int>((area.height - heading_height) / row_height), 1); }

Rect row_of(int place, Rect area) {
  return {area.x + list_margin, area.y + heading_height + static_cast<float>(place) * row_height,
          area.width - 2 * list_margin, row_height};
}

std::string summary(const Artwork::Clip& clip) {
  if (clip.frames.size() == 1) return "still";
  const std::string count = frame_count(clip.frames.size());
  if (clip.plays == 0) return count + (clip.ping_pong ? ", ping-pong" : ", loop");
  return count + (clip.plays == 1 ? ", once" : fmt::format(", {} plays", clip.plays));
}

// Names that are too wide lose their beginning, because those in one file tend to differ at the end.
void draw_name(std::string_view name, vec2 at, float width, const TextStyle& style, Canvas& canvas) {
  constexpr std::size_t most_bytes = 120;
  std::string shown(name);
  while (!name.empty() && (name.size() > most_bytes || canvas.measure(shown, style).x > width)) {
    name.remove_prefix(name.size() > most_bytes ? name.size() - most_bytes : 1);
    while (!name.empty() && (name.front() & 0xC0) == 0x80) name.remove_prefix(1);  // the rest of a UTF-8 character
    shown = fmt::format("\u2026{}", name);
  }
  canvas.text(at, shown, style);
}

void draw_heading(const Document& document, Rect area, Canvas& canvas) {
  const std::filesystem::path name =
      (document.path.has_filename() ? document.path : document.path.parent_path()).filename();
  draw_name(name.string(), area.min() + vec2(2 * list_margin, 10), area.width - 4 * list_margin,
            {.size = 17, .color = cream, .bold = true}, canvas);
  canvas.text(area.min() + vec2(2 * list_margin, 33), frame_count(document.artwork.frames.size()),
              {.size = 13, .color = dim});
}

void draw_row(const Artwork::Clip& clip, bool chosen, Rect row, Canvas& canvas) {
  const std::string note = summary(clip);
  const TextStyle note_style{.size = 12, .color = chosen ? cream : dim, .align = align::right};
  if (chosen) canvas.rect(row, slate, {.radius = 5});
  canvas.text({row.max().x - list_margin, row.center().y}, note, note_style);
  draw_name(clip.name, {row.x + list_margin, row.center().y},
            row.width - 3 * list_margin - canvas.measure(note, note_style).x,
            {.size = 14, .color = chosen ? gold : cream, .align = align::left}, canvas);
}

}  // namespace

std::optional<int> ClipList::clip_at(const Workbench& bench, Rect area, vec2 point) const {
  for (int place = 0; place < rows_in(area); ++place) {
    const int clip = first_ + place;
    if (clip >= 0 && clip < std::ssize(bench.artwork().clips) && row_of(place, area).contains(point)) return clip;
  }
  return std::nullopt;
}

void ClipList::draw(const Workbench& bench, Rect area, Canvas& canvas) {
  const int count = static_cast<int>(bench.artwork().clips.size()), rows = std::min(rows_in(area), count);
  const int chosen = bench.playback.clip();
  if (std::exchange(followed_, chosen) != chosen) first_ = std::clamp(first_, chosen - rows + 1, chosen);
  first_ = std::clamp(first_, 0, count - rows);

  canvas.rect(area, ink);
  draw_heading(*bench.document(), area, canvas);
  for (int place = 0; place < rows; ++place) {
    draw_row(bench.artwork().clips[first_ + place], first_ + place == chosen, row_of(place, area), canvas);
  }
  if (rows == count) return;
  const float step = static_cast<float>(rows) * row_height / static_cast<float>(count);
  canvas.rect({area.max().x - 6, row_of(0, area).y + static_cast<float>(first_) * step, 4,
               std::fmax(static_cast<float>(rows) * step, 8.0F)},
              dim, {.radius = 2});
}

}  // namespace salvo::viewer
