#include "viewer/viewport.hpp"

#include <glm/common.hpp>

#include "viewer/layout.hpp"

namespace salvo::viewer {
namespace {

constexpr float ground_height = 0.8F;  // as a share of the viewport

Image checkerboard(Color even, Color odd) {
  constexpr int square = 16;
  Image image(8 * square, 8 * square);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = (x / square + y / square) % 2 == 0 ? even : odd;
  }
  return image;
}

const Artwork::Frame& current_frame(const Workbench& bench) {
  return bench.artwork().frames[bench.playback.frame(bench.artwork())];
}

// What the frames of the clip cover, in pixels from their pivot.
Rect clip_bounds(const Workbench& bench) {
  vec2 low(INFINITY), high(-INFINITY);
  for (const int index : bench.clip().frames) {
    const Artwork::Frame& frame = bench.artwork().frames[index];
    const vec2 size(frame.image.size());
    low = glm::min(low, -frame.pivot * size);
    high = glm::max(high, size - frame.pivot * size);
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

// From pixels of the current frame to view units.
struct Placement {
  vec2 pivot;  // in the view
  vec2 scale;  // negative on a flipped axis

  Rect place(const Artwork::Frame& frame, PixelRect area) const {
    const vec2 first = pivot + (vec2(area.x, area.y) - frame.pivot * vec2(frame.image.size())) * scale;
    const vec2 size = vec2(area.width, area.height) * scale;
    return Rect::around(first + size / 2.0F, glm::abs(size));
  }
};

// A Character moves in 64ths of its own height, so that art of any size runs and jumps alike.
float character_unit(const Workbench& bench) {
  return bench.look.zoom * static_cast<float>(bench.artwork().frames[0].image.height) / 64;
}

vec2 ground_middle(const Workbench& bench, Rect viewport) {
  return glm::round(vec2(viewport.center().x, viewport.height * ground_height) + bench.look.pan);
}

Placement placement(const Workbench& bench, Rect viewport) {
  const Look& look = bench.look;
  const bool flip_x = look.flip_x != (bench.character && bench.character->faces_left);
  const vec2 scale = vec2(flip_x ? -1 : 1, look.flip_y ? -1 : 1) * look.zoom;
  const Rect bounds = clip_bounds(bench);
  if (!bench.character) return {glm::round(viewport.center() + look.pan - bounds.center() * look.zoom), scale};
  const vec2 feet = ground_middle(bench, viewport) + bench.character->position * character_unit(bench);
  return {feet - vec2(0, bounds.max().y * look.zoom), scale};
}

void draw_ground(const Workbench& bench, Rect viewport, Canvas& canvas) {
  const float top = ground_middle(bench, viewport).y;
  if (top < viewport.height) canvas.rect({viewport.x, top, viewport.width, viewport.height - top}, slate);
  canvas.rect({viewport.x, top, viewport.width, 3}, Color::rgb(0x707aa4));
}

void draw_pivot(vec2 at, Canvas& canvas) {
  for (const auto& [color, thickness] : {std::pair(ink, 4.0F), std::pair(gold, 2.0F)}) {
    canvas.line(at - vec2(12, 0), at + vec2(12, 0), color, thickness);
    canvas.line(at - vec2(0, 12), at + vec2(0, 12), color, thickness);
  }
}

void draw_slices(const Artwork& artwork, int frame, const Placement& placed, Canvas& canvas) {
  for (const Artwork::Slice& slice : artwork.slices) {
    const Artwork::Slice::Key* key = slice.at(frame);
    if (!key) continue;
    const Rect area = placed.place(artwork.frames[frame], key->area);
    canvas.rect(area, gold, {.outline = 1});
    canvas.text(area.min() + vec2(4, 2), fmt::format("{:.60}", slice.name),
                {.size = 13, .color = gold, .align = align::top_left});
  }
}

void draw_notes(const Workbench& bench, Rect viewport, Canvas& canvas) {
  const Artwork::Frame& frame = current_frame(bench);
  const std::string caption = fmt::format("{:.200}    {} \u00d7 {}    {:.4g} ms", frame.name, frame.image.width,
                                          frame.image.height, frame.duration_ms);
  draw_note(caption, cream, viewport.min() + vec2(24, 18), align::top_left, viewport, canvas);
  const vec2 foot(viewport.center().x, viewport.height - 24);
  if (!bench.error().empty()) {
    draw_note(bench.error(), coral, foot, align::bottom, viewport, canvas);
  } else if (bench.character) {
    draw_note("Left and Right run, Space jumps. Drop a file here to view it.", cream, foot, align::bottom, viewport,
              canvas);
  }
}

}  // namespace

void draw_note(std::string_view text, Color color, vec2 at, vec2 align, Rect viewport, Canvas& canvas) {
  const TextStyle style{.size = 15, .color = color, .align = align, .wrap = std::fmax(viewport.width - 64, 64.0F)};
  const vec2 size = canvas.measure(text, style);
  canvas.rect(Rect::around(at + (0.5F - align) * size, size + vec2(24, 12)), ink.faded(0.88F), {.radius = 7});
  canvas.text(at, text, style);
}

void add_checkerboards(Art& art) {
  art.add("dark", checkerboard(Color::rgb(0x45466a), Color::rgb(0x505278)));
  art.add("light", checkerboard(Color::rgb(0xf2f0f5), Color::rgb(0xd8d6e2)));
}

float fitting_zoom(const Workbench& bench, Rect viewport) {
  const vec2 room = bench.character ? viewport.size() * 0.44F / vec2(bench.artwork().frames[0].image.size())
                                    : viewport.size() * 0.78F / clip_bounds(bench).size();
  const float zoom = std::fmin(room.x, room.y);
  return std::clamp(zoom >= 1 ? std::floor(zoom) : zoom, Look::least_zoom, Look::most_zoom);
}

float character_reach(const Workbench& bench, Rect viewport) {
  return std::fmax(viewport.width / 2 / character_unit(bench) - 20, 0.0F);
}

void draw_viewport(const Workbench& bench, Rect viewport, Canvas& canvas) {
  const Document& document = *bench.document();
  const int index = bench.playback.frame(document.artwork);
  const Artwork::Frame& frame = document.artwork.frames[index];
  const Placement placed = placement(bench, viewport);

  canvas.filter(Filter::nearest);
  canvas.background(bench.look.light ? "light" : "dark", {.offset = viewport.min()});
  if (bench.character) draw_ground(bench, viewport, canvas);
  canvas.filter(bench.look.smooth || bench.look.zoom < 1 ? Filter::linear : Filter::crisp);
  canvas.frame(document.ids[index], placed.pivot,
               {.scale = bench.look.zoom * frame.density, .flip_x = placed.scale.x < 0, .flip_y = placed.scale.y < 0});
  canvas.filter(Filter::linear);
  if (bench.look.outlines) {
    canvas.rect(placed.place(frame, {0, 0, frame.image.width, frame.image.height}).grown(1), coral, {.outline = 1});
    if (document.trims[index].width > 0)
      canvas.rect(placed.place(frame, document.trims[index]).grown(1), cyan, {.outline = 1});
    draw_slices(document.artwork, index, placed, canvas);
  }
  if (bench.look.pivot) draw_pivot(placed.pivot, canvas);
  draw_notes(bench, viewport, canvas);
}

}  // namespace salvo::viewer
