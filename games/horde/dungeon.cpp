#include "horde/dungeon.hpp"

#include <algorithm>
#include <salvo/sim/map_walls.hpp>

namespace horde {

using namespace salvo;

void for_places(const TileMap& map, std::string_view class_name, FunctionRef<void(Rect)> visit) {
  const auto lower_case = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  for (const MapObject& object : map.layer("places").objects) {
    if (std::ranges::equal(object.class_name, class_name, {}, lower_case)) visit(object.area());
  }
}

void Dungeon::load(const Settings& s) {
  if (std::exchange(map_hash, s.map.hash()) == s.map.hash()) return;
  walls = s.map ? walls_of(*s.map) : Walls();
  doors = s.map ? s.map->layer("doors").tiles : TileGrid();
}

// A door opens only for a player, and shuts behind them, so the monsters must go the long way round.
void Dungeon::work_doors(const TileMap& map, std::span<const vec2> players, Cues& cues) {
  constexpr float reach = 40;
  for_places(map, "door", [&](Rect door) {
    const bool shut = std::ranges::none_of(players, [&](vec2 player) { return door.grown(reach).contains(player); });
    const MapLayer& layer = map.layer("doors");
    const ivec2 first = layer.cell_at(door.min() + 1.0F), last = layer.cell_at(door.max() - 1.0F);
    const Tile wanted = map.tile(shut ? "door_shut" : "door_open"), old = doors.at(first);
    walls.set_solid(door, shut);
    if (unflipped(old) == wanted) return;
    doors.fill(first, last - first + 1, wanted | (old & ~last_tile));
    cues.sound("blast", {.volume = 0.3F, .pitch = shut ? 0.6F : 1.4F});
  });
}

// One out of sight if there is one. The nearer it is by the way that monsters walk, the likelier.
vec2 Dungeon::grave(const TileMap& map, Rect seen, Random& random) const {
  vec2 chosen = map.bounds.min();
  float total = 0;
  for_places(map, "grave", [&](Rect place) {
    const float away = 10 + routes.distance(walls, place.center());
    const float weight = (seen.grown(60).contains(place.center()) ? 1e-3F : 1) / (away * away);
    total += weight;
    if (weight > 0 && random.chance(weight / total)) chosen = place.center();
  });
  return chosen;
}

}  // namespace horde
