// The changes and splits that the bullets of a pool are waiting for. The pool keeps a copy of each, numbered as the
// column Script names them, so a bullet does what it was fired to do, whichever list is run and however that is edited.
#pragma once

#include "sim/patterns/volley.hpp"

namespace salvo::pattern_engine {

// Saved runs hold these two as they lie in memory, so their layouts never change, and have no padding.

// All that it takes to fire a Pattern, but for its clip.
struct Launch {
  Volley volley;
  float angle = 0, life = 0, radius = 0, acceleration = 0, curve = 0;
  std::uint32_t script = 0, wait = 0;  // the number of its bullets' first step, or 0; and the ticks until that
  std::uint16_t kind = 0;
  std::uint8_t aimed = 0;
  std::uint8_t needs = 0;  // of the columns, from bit 0: Script, Acceleration, Curve
};

struct ScriptStep {
  std::uint64_t pattern = 0;  // a hash of its name
  std::uint32_t wait = 0;     // ticks until the step with the next number, or 0 if this is the last
  std::uint8_t splits = 0;    // into `launch`; otherwise it is a change
  std::uint8_t aims = 0, sets_acceleration = 0, sets_curve = 0;
  float speed = 0;  // infinite if it is kept
  float turn = 0, acceleration = 0, curve = 0;
  Launch launch;
  std::uint32_t unused = 0;
};
static_assert(sizeof(Launch) == 60 && sizeof(ScriptStep) == 96);

std::uint64_t hash_of_name(std::string_view name);

// Also gives the pool a copy of the pattern's steps, unless it has one.
Launch prepare_launch(PoolBase& pool, const Patterns& patterns, std::size_t index);
// For bullets from a run that was saved before pools kept their steps: they are those of the first list that is used.
void adopt_older_scripts(PoolBase& pool, const Patterns& patterns);

struct StoredStep {
  ScriptStep step;
  std::string_view clip;  // of what it splits into
};
std::optional<StoredStep> stored_step(const PoolBase& pool, std::size_t number);

bool is_first_run_of_tick(PoolBase& pool);  // true once in each of the pool's ticks

}  // namespace salvo::pattern_engine
