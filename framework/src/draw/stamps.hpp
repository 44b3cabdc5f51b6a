// One picture at each entity of a pool, whatever its clip, by the kernel that draws pools. Defined in pools.cpp.
#pragma once

#include "draw/canvas_state.hpp"

namespace salvo {

struct Stamp {
  std::uint32_t cell = 0;
  float radius = 0;             // of what it covers, at a scale of 1
  PoolStyle style;              // its scale, tint and blending, which apply on top of the Scale and Tint columns
  const void* looks = nullptr;  // if given, a column of words that for_each_stamp puts in each Record::look
};

void add_stamps(Canvas::State& state, View entities, const Stamp& stamp);

// Calls `visit` with the records of those in sight instead, in order and a few at a time.
void for_each_stamp(Canvas::State& state, View entities, const Stamp& stamp,
                    FunctionRef<void(std::span<const Record>)> visit);

inline float scale_of(const Record& record) { return std::bit_cast<float>(record.scale_x & Record::scale_mask); }

}  // namespace salvo
