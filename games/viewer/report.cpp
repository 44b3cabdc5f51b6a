#include "viewer/report.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <salvo/core/error.hpp>
#include <salvo/detail/parallel.hpp>

namespace salvo::viewer {
namespace {

using Json = nlohmann::ordered_json;

// To three decimals, and with none when it is whole.
Json number(float value) {
  const double rounded = std::round(value * 1000.0) / 1000;
  return rounded == std::floor(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

Json describe(const Artwork::Frame& frame) {
  return {{"name", frame.name},
          {"width", frame.image.width},
          {"height", frame.image.height},
          {"duration_ms", number(frame.duration_ms)},
          {"pivot", {number(frame.pivot.x), number(frame.pivot.y)}},
          {"scale", number(frame.density)}};
}

Json describe(const Artwork::Clip& clip) {
  return {{"name", clip.name}, {"frames", clip.frames}, {"plays", clip.plays}, {"ping_pong", clip.ping_pong}};
}

Json describe(const Artwork::Slice& slice) {
  const auto sides = [](PixelRect area) { return Json{area.x, area.y, area.width, area.height}; };
  Json keys = Json::array();
  for (const Artwork::Slice::Key& key : slice.keys) {
    Json& item = keys.emplace_back(Json{{"frame", key.frame}, {"area", sides(key.area)}});
    if (key.center.width > 0) item["center"] = sides(key.center);
    if (key.pivot) item["pivot"] = {key.pivot->x, key.pivot->y};
  }
  return {{"name", slice.name}, {"keys", keys}};
}

Json pair_of(vec2 value) { return Json::array({number(value.x), number(value.y)}); }

Json describe(const MapProperties& properties) {
  std::map<std::string, std::string> last;  // an ordered_json would search all of its keys for each new one
  for (const MapProperties::Item& item : properties.items) last[item.name] = item.value;
  return last;
}

Json describe(const MapObject* object) {
  return {{"name", object->name},
          {"class", object->class_name},
          {"position", pair_of(object->position)},
          {"size", pair_of(object->size)},
          {"properties", describe(object->properties)}};
}

Json describe(const MapLayer& layer) {
  return {{"name", layer.name},
          {"group", layer.group},
          {"visible", layer.visible},
          {"tiles", std::ssize(layer.tiles.cells()) - std::ranges::count(layer.tiles.cells(), 0U) +
                        std::ssize(layer.loose.all())},
          {"properties", describe(layer.properties)}};
}

// A JSON array with an item on each line. A file's name need not be valid UTF-8, but JSON must be.
template <class Item>
std::string lines(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) {
    text += text.empty() ? "\n  " : ",\n  ";
    text += describe(item).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return "[" + text + "\n]";
}

}  // namespace

std::string info_json(const Artwork& artwork) {
  const std::string slices = artwork.slices.empty() ? "" : ",\n\"slices\": " + lines(artwork.slices);
  return fmt::format("{{\"frames\": {},\n\"clips\": {}{}}}\n", lines(artwork.frames), lines(artwork.clips), slices);
}

std::string info_json(const TileWorld& world, std::span<const PixelRect> areas) {
  std::vector<std::string> levels;
  for (const TileMap& level : world.levels) {
    const PixelRect area = areas[levels.size()];
    std::string head = Json{{"name", level.name},
                            {"origin", Json::array({-area.x, -area.y})},
                            {"size", Json::array({area.width, area.height})},
                            {"cell_size", pair_of(level.cell_size)},
                            {"properties", describe(level.properties)}}
                           .dump(-1, ' ', false, Json::error_handler_t::replace);
    head.pop_back();
    levels.push_back(
        fmt::format("{},\n\"layers\": {},\n\"objects\": {}}}", head, lines(level.layers), lines(level.objects())));
  }
  return fmt::format("{{\"levels\": [\n{}\n]}}\n", fmt::join(levels, ",\n"));
}

std::vector<std::filesystem::path> prepare_export(std::size_t count, const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail("{}: cannot make the folder: {}", folder.string(), error.message());
  std::vector<std::filesystem::path> files(count);
  for (std::size_t i = 0; i < files.size(); ++i) files[i] = folder / fmt::format("{:04}.png", i);
  return files;
}

void export_frames(const Artwork& artwork, const std::vector<std::filesystem::path>& files) {
  parallel_for(artwork.frames.size(), 4, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) save_png(files[i], artwork.frames[i].image);
  });
}

}  // namespace salvo::viewer
