// The hot path of collision: a block of probes against the index.
#include "sim/target_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/target_hits.cpp"
#include <hwy/foreach_target.h>

#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

using Hit = TargetIndex::Hit;
constexpr std::uint32_t awkward = ~std::uint32_t{0};  // in place of a key: too large for 2 x 2 cells, or near the tree
constexpr std::uint32_t run_step = 8;                 // entries tested at once

constexpr std::size_t most_steps = TargetIndex::block_probes * 2 * (2 * TargetIndex::fullest_cell / run_step + 1);

// One probe against run_step entries.
struct Step {
  std::uint32_t probe;
  std::uint32_t first;  // or `awkward`
};

HWY_INLINE void find_keys(const TargetIndex& index, const Circles& probes, std::uint32_t* keys) {
  const Grid& grid = index.grid;
  const Bounds tree = index.tree.bounds();
  for (std::size_t i = 0; i < probes.size; i += lanes) {
    const Floats x = Load(df, probes.x.data() + i);
    const Floats y = Load(df, probes.y.data() + i);
    const Floats reach = Load(df, probes.reach.data() + i) + splat(index.reach);
    const auto cell = [&](Floats position) HWY_ATTR { return ConvertTo(di, position * splat(grid.scale)); };
    const Ints column = cell(x - reach);
    const Ints row = cell(y - reach);
    const Flags wide = RebindMask(df, Or(cell(x + reach) - column, cell(y + reach) - row) > Set(di, 1));
    const Flags near_tree = And(And(x + reach >= splat(tree.min.x), x - reach <= splat(tree.max.x)),
                                And(y + reach >= splat(tree.min.y), y - reach <= splat(tree.max.y)));
    const Bits key = And(BitCast(du, row) * Set(du, grid.row_keys) + BitCast(du, column), Set(du, grid.last_key));
    Store(IfThenElse(RebindMask(du, Or(wide, near_tree)), Set(du, awkward), key), du, keys + i);
  }
}

// Writes a byte for each step, with a bit for each entry that is near, and returns the number of steps.
// No branch and no address depends on a test, so the processor can run many probes at once.
HWY_INLINE std::size_t find_near(const TargetIndex& index, const Circles& probes, Step* steps, std::uint8_t* near) {
  constexpr hn::CappedTag<float, run_step> d;
  HWY_ALIGN std::uint32_t keys[TargetIndex::block_probes];
  find_keys(index, probes, keys);
  const std::uint32_t* const starts = index.grid.starts.data();
  const std::uint32_t row_keys = index.grid.row_keys;
  const std::uint32_t last_key = index.grid.last_key;
  const float* const xs = index.x.data();
  const float* const ys = index.y.data();
  const float* const reaches = index.reaches.data();
  const float* const probe_x = probes.x.data();
  const float* const probe_y = probes.y.data();
  const float* const probe_reach = probes.reach.data();
  std::size_t count = 0;
  for (std::uint32_t i = 0, end = static_cast<std::uint32_t>(probes.size); i < end; ++i) {
    if (HWY_UNLIKELY(keys[i] == awkward)) {
      steps[count] = {i, awkward};
      near[count++] = 1;
      continue;
    }
    const auto x = Set(d, probe_x[i]);
    const auto y = Set(d, probe_y[i]);
    const auto reach = Set(d, probe_reach[i]);
    const auto test = [&](std::uint32_t first, std::uint32_t length) HWY_ATTR {
      Word bits = 0;
      for (std::size_t lane = 0; lane < run_step; lane += MaxLanes(d)) {
        const auto dx = x - LoadU(d, xs + first + lane);
        const auto dy = y - LoadU(d, ys + first + lane);
        const auto touching = reach + LoadU(d, reaches + first + lane);
        bits |= to_word(d, MulAdd(dx, dx, dy * dy) <= touching * touching) << lane;
      }
      steps[count] = {i, first};
      near[count++] = static_cast<std::uint8_t>(bits & ((1U << length) - 1));
    };
#pragma GCC unroll 2
    for (const std::uint32_t key : {keys[i], (keys[i] + row_keys) & last_key}) {
      std::uint32_t first = starts[key];
      const std::uint32_t last = starts[key + 2];
      for (; HWY_UNLIKELY(last - first > run_step); first += run_step) test(first, run_step);
      test(first, last - first);
    }
  }
  return count;
}

HWY_NOINLINE Hit* list_awkward(const TargetIndex& index, const Body& probe, Hit* out) {
  Scratch<Contact> contacts;
  if (index.tree.may_touch(probe) || !index.grid_contacts(probe, TargetIndex::most_listed, contacts)) {
    *out++ = {probe.slot, {0, TargetIndex::unlisted}};
    return out;
  }
  for (const Contact& contact : contacts) *out++ = {probe.slot, contact};
  return out;
}

// Times are never negative, so their bits order as they do.
HWY_INLINE std::uint64_t rank_key(const Hit& hit) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(hit.contact.time) & 0x7FFFFFFF} << 32 | hit.contact.slot;
}

// Sorts one probe's hits into `out`, and returns the end. Each goes straight to its rank:
// a usual sort would mispredict every second comparison.
HWY_NOINLINE Hit* settle(const Hit* first, std::size_t count, Hit* out) {
  const Slot probe = first->probe;
  if (count > TargetIndex::most_listed) {
    *out = {probe, {0, TargetIndex::unlisted}};
    return out + 1;
  }
  constexpr hn::CappedTag<std::int64_t, 8> d;
  HWY_ALIGN std::int64_t keys[TargetIndex::most_listed] = {};
  HWY_ALIGN std::int64_t ranks[TargetIndex::most_listed];
  for (std::size_t i = 0; i < count; ++i) keys[i] = static_cast<std::int64_t>(rank_key(first[i]));
  for (std::size_t i = 0; i < count; i += MaxLanes(d)) {
    const auto own = Load(d, keys + i);
    auto rank = Zero(d);
    for (std::size_t other = 0; other < count; ++other) rank = rank - VecFromMask(d, Set(d, keys[other]) < own);
    Store(rank, d, ranks + i);
  }
  std::uint32_t filled = 0;
  for (std::size_t i = 0; i < count; ++i) {
    out[ranks[i]] = {probe,
                     {std::bit_cast<float>(static_cast<std::uint32_t>(keys[i] >> 32)), static_cast<Slot>(keys[i])}};
    filled |= 1U << ranks[i];
  }
  if (filled == (1U << count) - 1) return out + count;
  Hit* end = out;  // a large target was met twice, and both took one rank
  for_each_slot(0, filled, [&](Slot rank) { *end++ = out[rank]; });
  return end;
}

std::size_t list_block_hits(const TargetIndex& index, const Side& shared, const Circles& probes, Hit* out) {
  const Scratch<Step> steps(most_steps);
  const Scratch<std::uint8_t> near(most_steps + sizeof(Word));
  const std::size_t step_count = find_near(index, probes, steps.data(), near.data());
  std::memset(&near[step_count], 0, sizeof(Word));
  const Scratch<std::uint32_t> pairs(step_count * run_step + vector_slack);
  std::uint32_t* pairs_end = pairs.data();
  for (std::size_t w = 0; w * sizeof(Word) < step_count; ++w) {
    Word word;
    std::memcpy(&word, &near[w * sizeof(Word)], sizeof word);
    pairs_end = list_word(w, word, pairs_end);
  }

  const Side side = shared;
  const Body* const bodies = index.bodies.data();
  const Slot* const slots = probes.slot.data();
  const Scratch<Hit> tried(static_cast<std::size_t>(pairs_end - pairs.data()) + TargetIndex::block_hits + 1);
  Hit* end = tried.data();
  for (const std::uint32_t pair : std::span(pairs.data(), pairs_end)) {
    const Step step = steps[pair / run_step];
    if (HWY_UNLIKELY(step.first == awkward)) {
      end = list_awkward(index, shared.body(slots[step.probe]), end);
      continue;
    }
    const Body& target = bodies[step.first + pair % run_step];
    *end++ = {slots[step.probe], {time_of_hit(side.body(slots[step.probe]), target), target.slot}};
  }

  Hit* kept = tried.data();
  for (const Hit hit : std::span(tried.data(), end)) {
    *kept = hit;
    kept += hit.contact.time <= 1 ? 1 : 0;
  }
  kept->probe = TargetIndex::unlisted;
  const Hit* const begin = out;
  for (const Hit* hit = tried.data(); hit < kept;) {
    if (hit[1].probe != hit->probe) {
      *out++ = *hit++;
      continue;
    }
    std::size_t count = 2;
    while (hit[count].probe == hit->probe) ++count;
    if (count == 2 && rank_key(hit[0]) != rank_key(hit[1])) {
      const std::size_t swapped = rank_key(hit[1]) < rank_key(hit[0]) ? 1 : 0;
      *out++ = hit[swapped];
      *out++ = hit[1 - swapped];
    } else {
      out = settle(hit, count, out);
    }
    hit += count;
  }
  return static_cast<std::size_t>(out - begin);
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(list_block_hits);

std::size_t TargetIndex::list_hits(const Side& side, const Circles& probes, Hit* hits) const {
  return HWY_DYNAMIC_DISPATCH(list_block_hits)(*this, side, probes, hits);
}

}  // namespace salvo
#endif
