// The hot path of collision: a block of probes (the first pool's entities) against the index of targets.
// Each step is a short loop over the whole block with no branch on a test, so that the processor overlaps many probes.
//
//   probes
//     | locate      the key of each one's 2 x 2 cells, and its packed circle
//     | compare     with 8 packed circles of its run at once    \  broad_phase.cpp. A probe that is too large for
//     | list        the pairs whose rough circles touch         /  2 x 2 cells, or near the tree, takes a slow path
//   candidates
//     | test        the exact time of each, 16 at once          \  narrow_phase.cpp
//     | order       each probe's hits by time, then by slot     /
//   hits
#pragma once

#include "sim/collision/target_index.hpp"

namespace salvo {

inline constexpr std::size_t block_words = 8;  // of probes at a time
inline constexpr std::size_t block_probes = block_words * word_slots;
inline constexpr std::size_t most_listed = 24;  // hits of one probe; one with more is left to a search

// Pairs, in the order of their probes. Their room is shared by all the blocks that one thread takes.
class Candidates {
 public:
  static constexpr std::size_t margin = most_listed + 2 * vector_slack + 8;  // usable on both sides of each array

  explicit Candidates(std::size_t most)
      : stride_(words_for(most + 2 * margin) * word_slots + 5 * vector_slack), room_(3 * stride_) {}

  Slot* probes() const { return &room_[margin]; }
  std::uint32_t* targets() const { return &room_[stride_ + margin]; }  // numbers; after the exact test, slots
  float* times() const { return reinterpret_cast<float*>(&room_[2 * stride_ + margin]); }

 private:
  std::size_t stride_;  // keeps the arrays in different sets of the cache
  Scratch<std::uint32_t> room_;
};

// Where hits are written. Each array needs room for most_listed a probe, and vector_slack.
struct HitArrays {
  Slot* probes;
  Slot* targets;  // no_slot, as a probe's only hit, leaves it to a search
  float* times;
  std::size_t count = 0;
  bool any_unlisted = false;
};

// The most that find_candidates can give for one probe.
inline std::size_t most_candidates(const TargetIndex& index) {
  return index.grid ? std::size_t{2} * TargetIndex::fullest_cell : TargetIndex::handful;
}
// For the probes in up to block_words words. Returns the count. Several threads may call these at once.
std::size_t find_candidates(const TargetIndex& index, const BodyReader& probes, std::size_t first_word,
                            std::span<const Word> words, const Candidates& out);
// Appends those of the candidates that hit.
void list_hits(const TargetIndex& index, const BodyReader& probes, const Candidates& candidates, std::size_t count,
               HitArrays& hits);

}  // namespace salvo
