#pragma once

#include "sim/body_tree.hpp"
#include "sim/grid.hpp"

namespace salvo {

// The second pool of a collision, arranged so that a typical bullet need only look at two runs of two cells.
//
// A target of typical size is entered in the cell of its centre. A larger one is entered in every second cell that it
// covers, so that any 2 x 2 cells see it once. Crowded cells and giants go to a tree, which keeps every run short.
class TargetIndex {
 public:
  static constexpr std::uint32_t fullest_cell = 128;
  static constexpr std::size_t block_words = 4;  // of probes at a time
  static constexpr std::size_t block_probes = block_words * word_slots;
  static constexpr std::size_t most_listed = 24;  // hits of one probe; more are left to a search

  struct Hit {
    Slot probe;
    Contact contact;  // its slot is `unlisted` for a probe whose hits need a search
  };
  static constexpr Slot unlisted = ~Slot{0};
  static constexpr std::size_t block_hits = block_probes * most_listed;

  TargetIndex(const Side& side, const Circles& targets, float probe_reach);

  // The hits of one block of probes, in order. Returns their count. Several threads may call it at once.
  std::size_t list_hits(const Side& side, const Circles& probes, Hit* hits) const;
  // All of a probe's contacts in the grid, unordered and perhaps repeated. False if there are more than `most`.
  bool grid_contacts(const Body& probe, std::size_t most, Scratch<Contact>& contacts) const;

  // Sizes that cover nearly all of them, but not the few that are far larger.
  static float typical_reach(const Circles& circles);

  float reach;  // of the largest target that has one entry
  Grid grid;
  Scratch<float> x, y, reaches;  // of the grid's entries
  Scratch<Body> bodies;
  BodyTree tree;

 private:
  struct Plan;
  TargetIndex(const Side& side, const Circles& targets, const Plan& plan);
  void scan(std::uint32_t first, std::uint32_t last, const Body& probe, vec2 center, float probe_reach,
            Scratch<Contact>& contacts) const;
};

}  // namespace salvo
