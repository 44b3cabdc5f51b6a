#include "sim/collision/hit_gate.hpp"

#include <algorithm>
#include <tuple>

namespace salvo {

HitGate::HitGate(const HitOptions& options, PoolBase& first, PoolBase* second)
    : memory_(options.memory),
      first_(first),
      second_(second),
      pools_(first.identity() * 2 + 1 + (second ? second->identity() : 1)) {
  if (!memory_) return;
  first.need_column(column<Identity>, "a query with a HitMemory");
  if (second) second->need_column(column<Identity>, "a query with a HitMemory");
  const std::uint32_t wait = to_ticks(options.again_after);
  std::erase_if(memory_->pairs_, [&](const Pair& pair) {
    if (pair.pools != pools_) return false;
    return first.clock() - pair.since >= wait || !first.slot_of(pair.first) ||
           (second && !second->slot_of(pair.second));
  });
  known_ = memory_->pairs_.size();
}

HitGate::~HitGate() {
  if (!memory_ || memory_->pairs_.size() == known_) return;
  std::vector<Pair>& pairs = memory_->pairs_;
  const Scratch<Pair> added(std::span<const Pair>(pairs).subspan(known_));
  std::sort(added.begin(), added.end(), before);
  // Merged from the back, in place: std::inplace_merge would allocate.
  for (std::size_t old = known_, left = added.size(); left > 0;) {
    Pair& place = pairs[old + left - 1];
    place = old > 0 && before(added[left - 1], pairs[old - 1]) ? pairs[--old] : added[--left];
  }
}

bool HitGate::before(const Pair& a, const Pair& b) { return std::tie(a.first, a.second) < std::tie(b.first, b.second); }

bool HitGate::remember(Slot first, Slot second) {
  Pair pair{first_.handle(first), second_ ? second_->handle(second) : Handle{}, first_.clock(), pools_};
  if (second_ == &first_ && pair.second < pair.first) std::swap(pair.first, pair.second);
  std::vector<Pair>& pairs = memory_->pairs_;
  if (std::binary_search(pairs.data(), pairs.data() + known_, pair, before)) return false;
  pairs.push_back(pair);
  return true;
}

}  // namespace salvo
