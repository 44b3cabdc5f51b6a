// The one pass that takes a pool to the GPU: it blends positions, culls, animates and writes records.
#pragma once

#include <salvo/sim/selection.hpp>

#include "draw/record.hpp"

namespace salvo {

struct PackJob {
  static constexpr std::size_t most_lanes = 16;

  // The pool. A column that it lacks is null, as are `clip` when all show clip 0 and `started` when none is animated.
  View entities;
  PoolBase::Motion motion;
  const float *x, *y, *vx, *vy, *rotation, *scale;
  const std::uint32_t *started, *tint, *flash;
  const std::uint32_t *born, *expires;  // Started and Expires, if the style changes anything over an entity's life
  const std::uint16_t* clip;
  const std::uint8_t* flip;
  std::uint32_t clock;

  // The members of each clip's Catalog::Flipbook, readable up to a multiple of most_lanes.
  // Steps are floats, divided by 2^24. `last_ages` is null when all clips loop.
  const std::uint32_t *first_cells, *steps, *rates, *last_ages;
  std::uint32_t clip_count;
  // With scales of their own, the least scale at which no clip needs a reduced level of detail; otherwise 0.
  float least_unreduced;
  const std::uint32_t* texel_pixels;  // for each clip, a float: pixels a texel at a scale of 1
  const std::uint32_t* level_rows;    // Catalog::level_rows, or null if some clip has none yet

  PoolStyle style;
  std::uint32_t flash_code, angle_code;  // the style's
  float behind;                          // 1 - alpha
  vec2 min, max;
  float radius;  // of the largest frame, at a scale of 1

  std::uint32_t stride;
  bool slots_for_tints;        // writes each entity's slot where its tint would go
  const std::uint32_t* looks;  // for whole records, a column to write in place of their cell and angle
  bool past_cache;             // the records are too many to stay in it; their room is whole, aligned cache lines
};

struct Packed {
  std::uint32_t count = 0;
  unsigned features = 0;      // those that come from the Tint and Flash columns
  bool lacks_levels = false;  // some are drawn small, and the job has no `level_rows`
};

// Writes a record for each visible entity in these words of the liveness mask.
Packed pack(const PackJob& job, std::size_t first_word, std::size_t end_word, std::uint32_t* records);

}  // namespace salvo
