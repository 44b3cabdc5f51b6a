// Pool against pool. Hits are found on several threads, a batch of probes at a time, and are reported on this one.
#pragma once

#include "sim/collision/target_index.hpp"

namespace salvo {

// One side of a search for pairs.
struct SearchedPool {
  PoolBase& pool;
  const Mask& entities;
  // Asked on the calling thread only, and again after the game has been called, which may have moved the columns.
  FunctionRef<BodyReader()> reader;
};

// Reports each probe's hits among the targets, in order, until it is told false.
class PairSearch {
 public:
  // `on_hit` gets only pairs that are both alive. If there is `on_lists`, that gets most hits, unchecked, in bulk.
  PairSearch(const SearchedPool& probes, const SearchedPool& targets, detail::OnPair on_hit,
             std::optional<detail::OnHitLists> on_lists = {})
      : probes_(probes), targets_(targets), on_hit_(on_hit), on_lists_(on_lists) {}

  bool run();  // false if it was stopped

 private:
  void build_index(std::optional<TargetIndex>& index, const BodyReader& probes, const BodyReader& targets) const;
  bool run_batch(std::size_t first_word);
  bool report_singly(const detail::HitList& hits);
  bool search(Slot probe);
  bool report(Slot probe, Contact contact) {
    return !targets_.pool.alive(contact.slot) || on_hit_(probe, contact.slot, contact.time);
  }

  SearchedPool probes_, targets_;
  detail::OnPair on_hit_;
  std::optional<detail::OnHitLists> on_lists_;
  std::optional<Circles> few_probes_;  // all of them, if they are no more than the targets
  std::optional<TargetIndex> index_;
};

}  // namespace salvo
