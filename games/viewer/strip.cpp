#include "viewer/strip.hpp"

#include "viewer/layout.hpp"

namespace salvo::viewer {
namespace {

constexpr float cell_size = 76, gap = 10, margin = 14;

// A long clip is shown a page at a time, so that the pictures hold still for a click.
struct Page {
  int first, end;
};

Page page_of(const Workbench& bench, Rect strip) {
  const int room = std::max(static_cast<int>((strip.width - 2 * margin + gap) / (cell_size + gap)), 1);
  const int first = bench.playback.step(bench.artwork()) / room * room;
  return {first, std::min(first + room, static_cast<int>(bench.clip().frames.size()))};
}

Rect cell_of(int place, Rect strip) {
  return {strip.x + margin + static_cast<float>(place) * (cell_size + gap), strip.y + margin, cell_size, cell_size};
}

}  // namespace

std::optional<int> step_at(const Workbench& bench, Rect strip, vec2 point) {
  const Page page = page_of(bench, strip);
  for (int step = page.first; step < page.end; ++step) {
    if (cell_of(step - page.first, strip).contains(point)) return step;
  }
  return std::nullopt;
}

void draw_strip(const Workbench& bench, Rect strip, Canvas& canvas) {
  const Document& document = *bench.document();
  const Page page = page_of(bench, strip);
  canvas.rect(strip, ink);
  for (int step = page.first; step < page.end; ++step) {
    const int index = bench.clip().frames[step];
    const Artwork::Frame& frame = document.artwork.frames[index];
    const Rect cell = cell_of(step - page.first, strip);
    const bool current = step == bench.playback.step(document.artwork);
    const float zoom = (cell_size - 8) / static_cast<float>(std::max(frame.image.width, frame.image.height));

    canvas.rect(cell, bench.look.light ? Color::rgb(0xe4e2ec) : slate, {.radius = 6});
    canvas.filter(zoom < 1 ? Filter::linear : Filter::crisp);
    canvas.frame(document.ids[index], cell.center(), {.scale = zoom * frame.density, .pivot = vec2(0.5F)});
    canvas.filter(Filter::linear);
    if (current) canvas.rect(cell.grown(2), gold, {.outline = 2, .radius = 8});
    canvas.text({cell.center().x, cell.max().y + 7},
                {.size = 13, .color = current ? gold : cream.faded(0.65F), .align = align::top}, "{}", index);
  }
}

}  // namespace salvo::viewer
