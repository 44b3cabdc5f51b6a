#pragma once

#include <salvo/detail/pool_base.hpp>

namespace salvo {

// An Amount, as it applies to the slots of one pool.
struct SlotAmount {
  const float* each;  // null if all have `same`
  float same;

  float operator[](Slot slot) const { return each ? each[slot] : same; }
};

struct CrowdSizes {
  SlotAmount radius, mass;
};

// Some entities of a pool, counting-sorted by cell on several threads. Their numbers in that order are called entries,
// and within a cell they keep the order of their slots.
//
// The plane wraps onto a table of keys, so the grid needs no bounds and a far outlier costs nothing: distant cells
// merely share a key. The entries of the first two keys come again at the end, so that any three cells side by side are
// one run of entries. The order decides how pushes are rounded, so the table's layout is a part of every replay.
class Crowd {
 public:
  // The members' positions are within collision_limit.
  Crowd(const PoolBase& pool, Mask slots, float cell_pixels, const CrowdSizes* sizes = nullptr);

  // Rounding towards zero makes cell 0 twice as wide, which does no harm and is one instruction.
  int cell(float position) const { return static_cast<int>(position * cells_per_pixel); }
  std::uint32_t key(int column, int row) const {
    return (static_cast<std::uint32_t>(row) * row_keys + static_cast<std::uint32_t>(column)) & last_key;
  }

  Mask members;
  std::size_t size;
  float cell_size, cells_per_pixel;
  std::uint32_t last_key, row_keys;
  Scratch<std::uint32_t> starts;  // the first entry of each key, up to last_key + 3
  // By entry, with room to read a vector's width past either end. The last two are null if no sizes were given.
  float *x = nullptr, *y = nullptr, *radius = nullptr, *mass = nullptr;
  // A member's place is where the sort's first step put it. Results go back from entries to slots by way of places,
  // because neither of those two steps jumps all over memory.
  Scratch<std::uint32_t> place_of_slot;         // from the members' first word on
  Scratch<std::uint32_t> place_of_entry;        // empty for a small crowd, whose places are its entries
  static constexpr std::size_t prefetched = 8;  // places ahead; a processor cannot follow so many buckets by itself

 private:
  class Sorter;

  Scratch<float> storage_;
};

}  // namespace salvo
