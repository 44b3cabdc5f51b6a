// Which run an emitter belongs to, so that it is stopped with it. An emitter has this in the columns of its pool.
// A bullet or a laser has it in those of its actor, and only if it may yet emit: it is then called an heir.
#pragma once

#include <salvo/detail/function_ref.hpp>

#include "sim/patterns/actors.hpp"

namespace salvo::pattern_engine {

struct Lineage {
  Handle root;   // the emitter that Barrage::start made, which may be gone
  Handle mount;  // the game's entity that the run ends with, if any
  std::uint32_t mount_pool = 0;
};

std::optional<Lineage> lineage_of(Actors& actors, Actor actor);  // none for a bullet that is no heir
void make_heirs(Actors& actors, Actor first, std::size_t count, const Lineage& lineage);
void for_each_heir(const detail::ActorTable& table, FunctionRef<void(Actor, const Lineage&)> visit);
// From now on, the heirs of these runs emit nothing.
void disinherit(detail::ActorTable& table, FunctionRef<bool(Handle)> is_stopped);

}  // namespace salvo::pattern_engine
