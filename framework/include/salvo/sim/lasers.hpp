// Lasers are entities, so they spawn, move, collide and graze as bullets do, and may share a pool with them.
// A straight one has a Beam, a Radius and a Rotation, and perhaps a Warning. A curved one is a bullet with a Trail.
// A Beam that has a Warning also closes, harmlessly, in its last 8 ticks or the last quarter of its burning if less.
#pragma once

#include <salvo/sim/pool.hpp>
#include <salvo/sim/shapes.hpp>

namespace salvo {

struct Trail : Column<float> {};  // seconds for which each stretch of its way stays behind it; 0 leaves none

struct TrailHead : Column<Handle> {};   // the entity that left a stretch
struct TrailRadius : Column<float> {};  // that one's Radius. A stretch's own shrinks from it to 0 as it ages

// What lies behind entities that have a Trail: one short beam for each tick of their flight, with their Kind and Tint.
// Collide with it for curved lasers, or only draw it.
using Trails = Pool<Beam, Rotation, Radius, Tint, Identity, TrailHead, TrailRadius>;

// Advances `trails`, and adds the stretch that each head has just flown. Call it after the heads' advance(), once for
// each pool of them. They need Trail, Radius and Identity.
void leave_trails(const Group& heads, Trails& trails);

}  // namespace salvo
