#include "viewer/map_overlays.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "viewer/layout.hpp"

namespace salvo::viewer {
namespace {

constexpr std::size_t most_labels = 1000, most_properties = 12, most_description = 900;
constexpr float smallest_cell = 3;  // pixels; smaller ones are sampled

// Fills each run of cells of one colour. `cells` is what the whole grid covers.
void draw_cells(Canvas& canvas, Rect cells, ivec2 count, FunctionRef<Color(ivec2)> color_of) {
  if (count.x == 0 || count.y == 0) return;
  const vec2 size = cells.size() / vec2(count);
  const auto cell_at = [&](vec2 point) {
    return ivec2(glm::clamp((point - cells.min()) / size, vec2(0), vec2(count - 1)));
  };
  const int stride = static_cast<int>(std::clamp(smallest_cell * canvas.pixel() / size.x, 1.0F, 1e4F));
  const ivec2 first = cell_at(canvas.visible().min()) / stride * stride, end = cell_at(canvas.visible().max()) + 1;
  for (int y = first.y; y < end.y; y += stride) {
    for (int x = first.x; x < end.x;) {
      const int left = x;
      const Color color = color_of({x, y});
      while (x < end.x && color_of({x, y}) == color) x += stride;
      const vec2 corner = cells.min() + vec2(left, y) * size;
      const vec2 extent = vec2(glm::min(ivec2(x, y + stride), count) - ivec2(left, y)) * size;
      if (color.a > 0) canvas.rect({corner.x, corner.y, extent.x, extent.y}, color);
    }
  }
}

Rect bounds_of(const std::vector<vec2>& corners) {
  vec2 least = corners[0], most = least;
  for (const vec2 corner : corners) {
    least = glm::min(least, corner);
    most = glm::max(most, corner);
  }
  return {least.x, least.y, most.x - least.x, most.y - least.y};
}

bool overlap(Rect a, Rect b) { return Rect::around(a.center(), a.size() + b.size()).contains(b.center()); }

std::string label_of(const MapObject& object) {
  const bool both = !object.name.empty() && !object.class_name.empty() && object.name != object.class_name;
  if (both) return fmt::format("{:.30} ({:.30})", object.name, object.class_name);
  return fmt::format("{:.40}", object.name.empty() ? object.class_name : object.name);
}

std::string lines_of(const MapProperties& properties) {
  std::string text;
  for (std::size_t count = 0; const MapProperties::Item& item : properties.items) {
    if (++count > most_properties) return text + "    ...\n";
    text += fmt::format("    {:.40} = {:.60}\n", item.name, item.value);
  }
  return text;
}

}  // namespace

void draw_objects(Canvas& canvas, const TileMap& level) {
  const float unit = canvas.visible().width / canvas.view().width;
  const Rect sight = canvas.visible();
  std::vector<std::pair<vec2, std::string>> labels;
  for (const MapLayer& layer : level.layers) {
    if (!layer.visible) continue;
    for (const MapObject& object : layer.objects) {
      const std::vector<vec2> corners = object.outline();
      const Rect bounds = bounds_of(corners);
      if (!overlap(sight, bounds)) continue;
      const Color color = object.visible ? gold : gold.faded(0.4F);
      for (std::size_t i = object.shape == MapObject::Shape::polyline ? 1 : 0; i < corners.size(); ++i) {
        canvas.line(corners[(i + corners.size() - 1) % corners.size()], corners[i], color, 1.5F * unit);
      }
      canvas.circle(object.position, 3 * unit, color);
      if (std::string label = label_of(object); !label.empty()) {
        labels.emplace_back(canvas.to_view({bounds.center().x, bounds.y}) - vec2(0, 3), std::move(label));
      }
    }
  }
  if (labels.size() > most_labels) return;
  canvas.hud();
  const TextStyle style{.size = 12, .color = cream, .align = align::bottom, .outline = 1.5F};
  std::vector<Rect> taken;
  for (const auto& [place, label] : labels) {
    const Rect area = Rect::around(place, canvas.measure(label, style) + vec2(4, -2));
    if (std::ranges::any_of(taken, [&](Rect other) { return overlap(area, other); })) continue;
    taken.push_back(area);
    canvas.text(place, label, style);
  }
  canvas.layer(0);
}

void draw_values(Canvas& canvas, const TileMap& level) {
  constexpr std::array colors{cream, cyan, coral, gold, Color::rgb(0x7be07b), Color::rgb(0xc58cff)};
  for (const MapLayer& layer : level.layers) {
    if (!layer.visible || !layer.tiles.cells().empty()) continue;
    const vec2 size = vec2(layer.values.size()) * layer.cell_size;
    draw_cells(canvas, {layer.offset.x, layer.offset.y, size.x, size.y}, layer.values.size(), [&](ivec2 cell) {
      const Tile value = layer.values.at(cell);
      return value == 0 ? transparent : colors[(value - 1) % colors.size()].faded(0.3F);
    });
  }
}

void draw_walls(Canvas& canvas, const Walls& walls) {
  draw_cells(canvas, walls.bounds(), walls.size(), [&](ivec2 cell) {
    if (walls.solid(cell)) return Color::rgb(0xff3050).faded(0.55F);
    return walls.cost(cell) > 1 ? cyan.faded(0.4F) : transparent;
  });
}

std::string describe_point(const TileMap& level, vec2 point) {
  std::string text = fmt::format("{:.0f}, {:.0f}\n", std::floor(point.x), std::floor(point.y));
  for (auto layer = level.layers.rbegin(); layer != level.layers.rend() && text.size() < most_description; ++layer) {
    if (!layer->visible) continue;
    for (const MapObject& object : layer->objects) {
      if (text.size() > most_description || !bounds_of(object.outline()).grown(3).contains(point)) continue;
      text += fmt::format("{:.40}: object {:.60}\n{}", layer->name, label_of(object), lines_of(object.properties));
    }
    const ivec2 cell = layer->cell_at(point);
    const std::string place = fmt::format("{:.40} [{}, {}]", layer->name, cell.x, cell.y);
    if (const Tile value = layer->values.at(cell)) {
      const auto name = layer->value_names.find(value);
      text += fmt::format("{}: value {} {:.40}\n", place, value, name != layer->value_names.end() ? name->second : "");
    }
    if (const Tile tile = layer->tiles.at(cell)) {
      const TileInfo& info = level.info(tile);
      text += fmt::format("{}: tile {} {:.40}\n{}", place, unflipped(tile), info.class_name, lines_of(info.properties));
    }
  }
  text.pop_back();
  return text;
}

}  // namespace salvo::viewer
