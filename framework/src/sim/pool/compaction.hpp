#pragma once

#include <salvo/detail/mask.hpp>

namespace salvo {

// A value for each slot, readable up to a whole number of words.
struct SlotArray {
  void* values;
  std::size_t value_bytes;
};

// Moves the values of the live slots to the front of each array, in order and in place.
void close_holes(std::span<const SlotArray> arrays, std::span<const Word> alive);

}  // namespace salvo
