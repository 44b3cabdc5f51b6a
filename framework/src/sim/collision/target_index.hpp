#pragma once

#include "sim/collision/body_tree.hpp"
#include "sim/collision/grid.hpp"

namespace salvo {

// The second pool of a collision, arranged so that a typical bullet need only look at one short run of entries.
//
// A probe with the largest typical target round it fits in 2 x 2 cells. Each of the grid's rows stands for a band of
// two, so those cells are two keys side by side. A target is entered in both bands that hold its centre. A large one is
// also entered in every second column of each band that it covers, so that any such window sees it, and repeats are
// dropped at the end. Crowded cells and giants go to a tree, which keeps every run short.
class TargetIndex {
 public:
  static constexpr std::uint32_t fullest_cell = 256;
  static constexpr std::size_t block_words = 4;  // of probes at a time
  static constexpr std::size_t block_probes = block_words * word_slots;
  static constexpr std::size_t most_listed = 24;  // hits of one probe; more are left to a search

  struct Hit {
    Slot probe;
    Contact contact;  // its slot is `unlisted` for a probe whose hits need a search
  };
  static constexpr Slot unlisted = no_slot;
  static constexpr std::size_t block_hits = block_probes * most_listed;

  TargetIndex(const BodyReader& reader, const Circles& targets, float probe_reach);

  // The hits of one block of probes, in order. Returns their count. Several threads may call it at once.
  std::size_t list_hits(const BodyReader& reader, const Circles& probes, Hit* hits) const;
  // All of a probe's contacts in the grid, unordered and perhaps repeated. False if there are more than `most`.
  bool grid_contacts(const Body& probe, std::size_t most, Scratch<Contact>& contacts) const;

  // Sizes that cover nearly all of them, but not the few that are far larger.
  static float typical_reach(const Circles& circles);

  float reach;  // of the largest typical target
  Grid grid;
  Scratch<std::uint32_t> packed_circles;  // by entry: a rough circle, in 32 bits so that a whole run is one load
  Scratch<std::uint32_t> owners;          // by entry: an index into the bodies
  Scratch<Body> bodies;
  BodyTree tree;

  // A packed circle is x and y in 11 bits each, wrapping round, and then the radius in 10. The unit is 1/256 of a cell.
  static constexpr int x_shift = 21, y_shift = 10;
  static constexpr std::uint32_t cell_units = 256, widest_radius = (1U << y_shift) - 1;

 private:
  struct Plan;
  TargetIndex(const BodyReader& reader, const Circles& targets, const Plan& plan);
  // Writes two entries for each of these targets, one for each band that holds its centre.
  void enter(const Circles& targets, std::size_t first, std::size_t last, std::uint32_t* keys,
             std::uint32_t* entry_circles, std::uint32_t* entry_owners) const;
  void scan(std::uint32_t first, std::uint32_t last, const Body& probe, Scratch<Contact>& contacts) const;
};

}  // namespace salvo
