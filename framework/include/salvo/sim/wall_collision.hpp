// Pools against Walls, each one vector pass over a pool or a selection.
//
// Call slide, stop or bounce after all that steers or moves the pool, and before collide() and advance(). Each follows
// an entity from where it began the tick to where advance() would take it, so no speed, knockback or push puts it in or
// through a wall. Against walls an entity is the upright box round its Box and Radius, or else a point.
#pragma once

#include <optional>
#include <salvo/detail/amount.hpp>
#include <salvo/detail/collision_calls.hpp>
#include <salvo/sim/selection.hpp>
#include <salvo/sim/walls.hpp>

namespace salvo {

struct WallOptions {
  std::optional<Amount> radius;  // a number or a float column, in place of the entities' own shapes
  Amount restitution = 1;        // the share of its speed into a wall that a bounce gives back
};

namespace detail {
enum class WallResponse { slide, stop, bounce };
Mask meet_walls(const Group& group, const Walls& walls, WallResponse response, const WallOptions& options);
Mask in_sight(const View& view, const Walls& walls, vec2 point, float range);
}  // namespace detail

// These three return the entities that met a wall.

// They lose their speed into a wall, and go on along it. One that begins in a wall is put out, as by nearest_open().
template <class Entities>
auto slide(Entities&& entities, const Walls& walls, const WallOptions& options = {}) {
  return Selection(detail::pool_of(entities),
                   detail::meet_walls(entities, walls, detail::WallResponse::slide, options));
}
// The same, but they end the tick at the wall with that speed turned back.
template <class Entities>
auto bounce(Entities&& entities, const Walls& walls, const WallOptions& options = {}) {
  return Selection(detail::pool_of(entities),
                   detail::meet_walls(entities, walls, detail::WallResponse::bounce, options));
}
// They halt where they first touch. Kill them after collide(), so that they still hit what is in front of the wall.
template <class Entities>
auto stop(Entities&& entities, const Walls& walls, const WallOptions& options = {}) {
  return Selection(detail::pool_of(entities), detail::meet_walls(entities, walls, detail::WallResponse::stop, options));
}

// Those within `range` pixels of the point for which walls.in_sight(position, point).
template <class Entities>
auto in_sight(Entities&& entities, const Walls& walls, vec2 point, float range = forever) {
  return Selection(detail::pool_of(entities), detail::in_sight(entities, walls, point, range));
}

// Writes to a float column how many pixels each has ahead of it before a wall, up to `range`. It looks along its
// Rotation, or in a pool without one along its velocity, and one that stands still then gets 0.
void cast_rays(const Group& group, const Walls& walls, const ColumnType& lengths, Amount range = forever);

}  // namespace salvo
