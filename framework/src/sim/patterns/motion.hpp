#pragma once

#include <optional>

#include "sim/patterns/actors.hpp"

namespace salvo::pattern_engine {

// Gives all bodies their velocities for the tick `now`, and ends the actors that have nothing left to do.
void steer_actors(Actors& actors, std::uint32_t now, vec2 target, const std::optional<Rect>& field);

// Ends the threads of actors that have ended, and unseats their riders. Returns the flags that any actor has.
std::uint32_t drop_orphans(Actors& actors);

}  // namespace salvo::pattern_engine
