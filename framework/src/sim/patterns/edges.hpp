// The field's edges remove a barrage's bullets and lasers as they do any pool's entities, but for two sorts.
// A rider comes round again, so it stays. A straight laser stays while it is near enough to reach the field.
#pragma once

#include "sim/patterns/actors.hpp"

namespace salvo::pattern_engine {

Scratch<std::uint32_t> bodies_of_riders(Actors& actors);
void advance_in_field(Actors& actors, BodyPool pool_number, Rect field, std::span<const std::uint32_t> riders);

}  // namespace salvo::pattern_engine
