#pragma once

#include "sim/collision/body.hpp"
#include "sim/collision/grid.hpp"

namespace salvo {

// Some of the slots of one word.
struct SlotWord {
  std::size_t index;
  Word word;
};

// A grid of where a pool's entities stand, for a pool that is asked many times with little moving in between, as by
// chain lightning. It only names candidates, which then get the same tests as in a scan, so no result depends on it.
//
//   candidates = (the grid's cells + larger entities + those moved or spawned since it was built) & alive now
//
// Building one costs about as much as twenty scans. So a pool gets one after that many queries, or at once if it was
// asked that often before its entities last moved. Each thread keeps its own few: a query leaves the pool untouched.
class QueryIndex {
 public:
  // Counts one query. Null if it is better to scan. Good until the game is called.
  static QueryIndex* for_query(const View& entities);

  // Lists, ascending, all of the entities whose shapes may touch `near`. With a `same_radius` they are such circles.
  // False if that would take longer than a scan.
  bool find(const View& entities, const Bounds& near, std::optional<float> same_radius, Scratch<SlotWord>& found);
  float likely_reach(std::size_t count) const;  // half the side of a square that usually holds the nearest so many

 private:
  using Version = std::array<std::uint32_t, 3>;  // changes whenever the whole pool moves
  struct Recent;

  bool holds_for(const PoolBase& pool) const;
  void forget(const PoolBase& pool);
  void build(const PoolBase& pool);
  bool find_in_grid(const PoolBase& pool, const Bounds& near, float margin, std::size_t budget,
                    Scratch<Slot>& slots) const;

  std::uint64_t pool_identity_ = 0;
  Version version_{};
  std::uint64_t writes_ = 0;  // the pool's ShapeWrites::count at the last query before the build
  std::uint64_t last_used_ = 0;
  int queries_ = 0;  // since the entities moved, without those that the grid could not serve
  int wanted_queries_ = 0;

  std::optional<Grid> grid_;  // its values are slots
  std::size_t slots_ = 0;     // those from here on are newer
  float reach_ = 0;           // of all but `large_`
  Scratch<Slot> unplaced_;    // these have a size or a position that cannot collide
  struct Large {
    vec2 center;
    float reach;
    Slot slot;
  };
  Scratch<Large> large_;
};

}  // namespace salvo
