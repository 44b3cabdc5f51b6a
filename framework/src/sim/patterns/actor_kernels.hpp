// The passes over all actors, a vector at a time.
#pragma once

#include "sim/patterns/actors.hpp"

namespace salvo::pattern_engine {

void narrow_to_nonzero(const std::uint32_t* values, std::span<Word> slots);

std::uint32_t flags_of_any(Actors& actors);
Scratch<Actor> actors_with(Actors& actors, std::uint32_t any_of_flags);
Scratch<Actor> actors_due(Actors& actors, std::uint32_t now, Actor first);

// Null where no actor uses them.
struct ChannelColumns {
  float* value;
  const float *rate, *from, *to;
  const std::uint32_t *start, *timing;
};

// What step_channels works on.
struct MotionJob {
  std::array<ChannelColumns, channel_count> channels;
  std::uint32_t* flags;
  const std::uint32_t* bodies;
  BodyVectors velocities;
  float* laser_rotations;
  std::size_t count, bullet_slots;
  std::uint32_t now;
};

// Steps each channel by a tick, and writes the velocities of the bodies that it moves; a rider gets its place as seen
// from its parent instead. `present` is from flags_of_any. Returns the actors that have nothing left to do.
Scratch<Actor> step_channels(Actors& actors, std::uint32_t present, std::uint32_t now);

// Turns the vectors (x, y) into their angles, in `x`. Both arrays have vector_slack.
void take_angles(std::size_t count, float* x, const float* y);
void take_sines(std::size_t count, float* angles);

}  // namespace salvo::pattern_engine
