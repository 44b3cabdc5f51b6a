#include "workbench/stage.hpp"

#include <algorithm>
#include <salvo/draw/barrage.hpp>

#include "devtools/overlay/hit_shapes.hpp"

namespace salvo::workbench {
namespace {

constexpr Color night = Color::rgb(0x0e0c1a), ink = Color::rgb(0x181430), slate = Color::rgb(0x383a62),
                dim = Color::rgb(0x918db0), cream = Color::rgb(0xfff6e0), gold = Color::rgb(0xffd23f),
                cyan = Color::rgb(0x52dcff), coral = Color::rgb(0xff6b7a);

void draw_handle(vec2 at, Color color, std::string_view name, Canvas& canvas) {
  canvas.circle(at, 13, ink.faded(0.8F), {.outline = 5});
  canvas.circle(at, 12, color, {.outline = 2});
  canvas.circle(at, 2.5F, color);
  canvas.text(at + vec2(0, 16), name,
              {.size = 13, .color = color, .align = align::top, .bold = true, .outline = 2, .outline_color = ink});
}

}  // namespace

Layout::Layout(vec2 view, ivec2 field, float zoom)
    : stage{sidebar_width, 0, std::fmax(view.x - sidebar_width, 64.0F), std::fmax(view.y - timeline_height, 64.0F)},
      timeline{sidebar_width, stage.height, stage.width, timeline_height},
      chart{timeline.x + 20, timeline.y + 26, timeline.width - 40, timeline_height - 48} {
  const vec2 room = (stage.size() - 24.0F) / vec2(field);
  camera.zoom = zoom * std::fmin(room.x, room.y);
  camera.center = vec2(field) / 2.0F + (view / 2.0F - stage.center()) / camera.zoom;
}

int Layout::tick_at(float x, int length) const {
  return static_cast<int>(std::clamp((x - chart.x) / chart.width, 0.0F, 1.0F) * static_cast<float>(length));
}

void draw_field(const Rehearsal& rehearsal, const Layout& layout, bool hit_shapes, Canvas& canvas) {
  const vec2 size(rehearsal.setup().field);
  const Rect field{0, 0, size.x, size.y};
  canvas.clear(night);
  canvas.camera(layout.camera);
  canvas.rect(field, Color::rgb(0x161a38));
  canvas.rect(field, slate, {.outline = 1.5F / layout.camera.zoom});
  const Barrage& barrage = rehearsal.barrage();
  draw_barrage(canvas, barrage);

  canvas.hud();
  for (const AnyPool* pool :
       std::initializer_list<const AnyPool*>{&barrage.bullets, &barrage.lasers, &barrage.trails}) {
    if (hit_shapes) draw_shapes_of(canvas, {&detail::internals(*pool), layout.camera});
  }
  const std::vector<Rehearsal::Moment>& moments = rehearsal.moments();
  const int last = rehearsal.tick() - 1;
  const bool hit = last >= 0 && last < std::ssize(moments) && moments[last].hit;
  draw_handle(canvas.to_view(rehearsal.setup().origin), gold, "origin", canvas);
  draw_handle(canvas.to_view(rehearsal.target()), hit ? coral : cyan, hit ? "hit" : "target", canvas);
}

// The number of bullets over time, with a mark wherever the target is hit.
void draw_timeline(const Rehearsal& rehearsal, const Layout& layout, Canvas& canvas) {
  const Rect chart = layout.chart;
  const std::vector<Rehearsal::Moment>& moments = rehearsal.moments();
  const auto x_of = [&](int tick) {
    return chart.x + chart.width * static_cast<float>(tick) / static_cast<float>(rehearsal.length());
  };
  canvas.rect(layout.timeline, ink);
  canvas.rect(chart, night);
  const std::size_t most = moments.empty() ? 0 : std::ranges::max(moments, {}, &Rehearsal::Moment::bullets).bullets;
  for (int column = 0; column < static_cast<int>(chart.width); ++column) {
    const float x = chart.x + static_cast<float>(column);
    const int first = layout.tick_at(x, rehearsal.length());
    if (first >= std::ssize(moments)) break;
    const int end = std::clamp(layout.tick_at(x + 1, rehearsal.length()), first + 1, static_cast<int>(moments.size()));
    const float height =
        (chart.height - 6) * static_cast<float>(moments[first].bullets) / std::fmax(static_cast<float>(most), 1.0F);
    canvas.rect({x, chart.max().y - height, 1, height}, cyan.faded(first < rehearsal.wanted() ? 0.7F : 0.3F));
    if (std::any_of(&moments[first], moments.data() + end, [](const auto& moment) { return moment.hit; })) {
      canvas.rect({x, chart.y, 1, 4}, coral);
    }
  }
  const int every = std::max(rehearsal.setup().seconds / 10, 1);
  for (int second = 0; second <= rehearsal.setup().seconds; second += every) {
    canvas.text({x_of(second * ticks_per_second), chart.max().y + 3}, {.size = 12, .color = dim, .align = align::top},
                "{} s", second);
  }
  canvas.rect({x_of(rehearsal.wanted()) - 1, chart.y - 3, 2, chart.height + 6}, gold);
  const float above = layout.timeline.y + 5;
  canvas.text({chart.x, above}, {.size = 14, .color = cream}, "{:.2f} s    {} bullets",
              static_cast<float>(rehearsal.tick()) * tick_seconds, rehearsal.bullets());
  canvas.text({chart.max().x, above}, {.size = 14, .color = dim, .align = align::top_right},
              "at most {}    red marks: the target is hit", most);
}

void draw_fault(const Fault& fault, const Layout& layout, Canvas& canvas) {
  constexpr float pad = 14, gutter = 48;
  const float width = layout.stage.width - 40;
  const TextStyle message{.size = 16, .color = coral, .bold = true, .wrap = width - 2 * pad};
  const TextStyle code{.size = 15, .color = cream, .wrap = width - 2 * pad - gutter};
  const auto shown = [](const std::string& line) { return line.empty() ? " " : fmt::format("{:.400}", line); };
  const auto height_of = [&](const std::string& line) { return canvas.measure(shown(line), code).y + 2; };

  const float message_height = canvas.measure(fault.message, message).y + 8;
  float height = 2 * pad + message_height;
  for (const std::string& line : fault.excerpt) height += height_of(line);
  const Rect panel{layout.stage.x + 20, layout.stage.max().y - height - 16, width, height};
  canvas.rect(panel, ink.faded(0.96F), {.radius = 8});
  canvas.rect(panel, coral, {.outline = 1.5F, .radius = 8});
  canvas.text(panel.min() + pad, fault.message, message);

  vec2 at = panel.min() + vec2(pad, pad + message_height);
  int number = fault.first_line;
  for (const std::string& line : fault.excerpt) {
    if (number == fault.line)
      canvas.rect({at.x - 6, at.y - 1, width - 2 * pad + 12, height_of(line)}, coral.faded(0.28F));
    canvas.text(at + vec2(gutter - 14, 0), {.size = 15, .color = dim, .align = align::top_right}, "{}", number++);
    canvas.text(at + vec2(gutter, 0), shown(line), code);
    at.y += height_of(line);
  }
}

}  // namespace salvo::workbench
