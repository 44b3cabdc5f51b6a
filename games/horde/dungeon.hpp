// What the rules keep of a map. With no map it is empty, and its walls stop nothing.
#pragma once

#include <salvo/sim/cues.hpp>
#include <salvo/sim/flow_field.hpp>

#include "horde/settings.hpp"

namespace horde {

// A map has the tile layer "doors", and the object layer "places": a start, and any doors, graves, torches and pools.
struct Dungeon {
  static constexpr float body_radius = 13;  // against walls, of players and monsters alike

  salvo::Walls walls;
  salvo::TileGrid doors;
  salvo::FlowField routes{body_radius};  // to the players
  std::uint64_t map_hash = 0;

  void load(const Settings& s);  // again only if the map has been edited
  void work_doors(const salvo::TileMap& map, std::span<const vec2> players, salvo::Cues& cues);
  vec2 grave(const salvo::TileMap& map, salvo::Rect seen, salvo::Random& random) const;

  void fields(auto& f) {
    f("walls", walls);
    f("doors", doors);
    f("routes", routes);
    f("map_hash", map_hash);
  }
};

void for_places(const salvo::TileMap& map, std::string_view class_name, salvo::FunctionRef<void(salvo::Rect)> visit);

}  // namespace horde
