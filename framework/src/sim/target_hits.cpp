// The hot path of collision: a block of probes against the index.
#include "sim/target_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/target_hits.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "sim/grid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

using Hit = TargetIndex::Hit;
constexpr std::uint32_t awkward = ~std::uint32_t{0};  // in place of a key: too large for 2 x 2 cells, or near the tree
constexpr std::uint32_t run_step = 16;                // entries tested at once
constexpr std::size_t most_steps = TargetIndex::block_probes * (2 * TargetIndex::fullest_cell / run_step + 1);
constexpr float mark_error = 4.5F;  // units, from rounding two marks and from one field borrowing from the next

// One probe against run_step entries.
struct Step {
  std::uint32_t probe;
  std::uint32_t first;  // or `awkward`
};

HWY_INLINE Bits place_mark(Floats x, Floats y, float scale) {
  const auto units = [&](Floats position) HWY_ATTR {
    const Floats cells = position * splat(scale);
    const Floats wrapped = cells - ConvertTo(df, ConvertTo(di, cells * splat(0.125F))) * splat(8);
    return And(BitCast(du, ConvertTo(di, wrapped * splat(TargetIndex::cell_units))),
               Set(du, 8 * TargetIndex::cell_units - 1));
  };
  return Or(hn::ShiftLeft<TargetIndex::x_shift>(units(x)), hn::ShiftLeft<TargetIndex::y_shift>(units(y)));
}

void enter_targets(const Grid& grid, const Circles& targets, std::size_t first, std::size_t last, std::uint32_t* keys,
                   std::uint32_t* marks, std::uint32_t* owners) {
  for (std::size_t i = first; i < last; i += lanes) {
    const Floats x = Load(df, &targets.x[i]);
    const Floats y = Load(df, &targets.y[i]);
    const Floats radius = least(Load(df, &targets.reach[i]) * splat(grid.scale * TargetIndex::cell_units) + splat(1),
                                splat(TargetIndex::widest_mark));
    const Bits mark = Or(place_mark(x, y, grid.scale), BitCast(du, ConvertTo(di, radius)));
    const Ints column = cells_of(grid, x);
    const Ints row = cells_of(grid, y);
    const Bits owner = Iota(du, static_cast<std::uint32_t>(i));
    StoreInterleaved2(keys_of(grid, column, row), keys_of(grid, column, row - Set(di, 1)), du, keys + 2 * i);
    StoreInterleaved2(mark, mark, du, marks + 2 * i);
    StoreInterleaved2(owner, owner, du, owners + 2 * i);
  }
}

struct Located {
  HWY_ALIGN std::uint32_t keys[TargetIndex::block_probes];
  HWY_ALIGN std::uint32_t marks[TargetIndex::block_probes];
  HWY_ALIGN float radii[TargetIndex::block_probes];
};

HWY_INLINE void locate_probes(const TargetIndex& index, const Circles& probes, Located& out) {
  const Grid& grid = index.grid;
  const Bounds tree = index.tree.bounds();
  for (std::size_t i = 0; i < probes.size; i += lanes) {
    const Floats x = Load(df, &probes.x[i]);
    const Floats y = Load(df, &probes.y[i]);
    const Floats own_reach = Load(df, &probes.reach[i]);
    const Floats reach = own_reach + splat(index.reach);
    const Ints column = cells_of(grid, x - reach);
    const Ints row = cells_of(grid, y - reach);
    const Flags wide =
        RebindMask(df, Or(cells_of(grid, x + reach) - column, cells_of(grid, y + reach) - row) > Set(di, 1));
    const Flags near_tree = And(And(x + reach >= splat(tree.min.x), x - reach <= splat(tree.max.x)),
                                And(y + reach >= splat(tree.min.y), y - reach <= splat(tree.max.y)));
    Store(IfThenElse(RebindMask(du, Or(wide, near_tree)), Set(du, awkward), keys_of(grid, column, row)), du,
          out.keys + i);
    Store(place_mark(x, y, grid.scale), du, out.marks + i);
    Store(own_reach * splat(grid.scale * TargetIndex::cell_units) + splat(mark_error), df, out.radii + i);
  }
}

// Writes a bit for each entry of each step, set if it is near, and returns the number of steps.
// No branch and no address depends on a test, so the processor can run many probes at once.
HWY_INLINE std::size_t find_near(const TargetIndex& index, const Circles& probes, Step* steps, std::uint16_t* near) {
  Located located;
  locate_probes(index, probes, located);
  const std::uint32_t* const starts = index.grid.starts.data();
  const std::uint32_t* const marks = index.marks.data();
  const std::uint32_t last_key = index.grid.last_key;
  const auto end = static_cast<std::uint32_t>(probes.size);
  // Looking all the runs up first lets their cache misses overlap.
  std::uint32_t firsts[TargetIndex::block_probes];
  std::uint32_t lasts[TargetIndex::block_probes];
  for (std::uint32_t i = 0; i < end; ++i) {
    firsts[i] = starts[located.keys[i] & last_key];
    lasts[i] = starts[(located.keys[i] & last_key) + 2];
    hwy::Prefetch(marks + firsts[i]);
  }
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < end; ++i) {
    if (HWY_UNLIKELY(located.keys[i] == awkward)) {
      steps[count] = {i, awkward};
      near[count++] = 1;
      continue;
    }
    const auto test = [&](std::uint32_t first, std::uint32_t length) HWY_ATTR {
      Word bits = 0;
      for (std::size_t lane = 0; lane < run_step; lane += lanes) {
        const Ints apart = BitCast(di, LoadU(du, marks + first + lane) - Set(du, located.marks[i]));
        const Floats dx = ConvertTo(df, hn::ShiftRight<TargetIndex::x_shift>(apart));
        const Floats dy = ConvertTo(df, hn::ShiftRight<TargetIndex::x_shift>(
                                            hn::ShiftLeft<TargetIndex::x_shift - TargetIndex::y_shift>(apart)));
        const Floats touching = ConvertTo(df, And(apart, Set(di, TargetIndex::widest_mark))) + splat(located.radii[i]);
        bits |= to_word(df, MulAdd(dx, dx, dy * dy) <= touching * touching) << lane;
      }
      steps[count] = {i, first};
      near[count++] = static_cast<std::uint16_t>(bits & ((1U << length) - 1));
    };
    std::uint32_t first = firsts[i];
    for (; HWY_UNLIKELY(lasts[i] - first > run_step); first += run_step) test(first, run_step);
    test(first, lasts[i] - first);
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
  const Scratch<std::uint16_t> near(most_steps + sizeof(Word));
  const std::size_t step_count = find_near(index, probes, steps.data(), near.data());
  std::memset(&near[step_count], 0, sizeof(Word));
  const Scratch<std::uint32_t> pairs(step_count * run_step + vector_slack);
  std::uint32_t* pairs_end = pairs.data();
  for (std::size_t w = 0; w * word_slots < step_count * run_step; ++w) {
    Word word;
    std::memcpy(&word, &near[w * word_slots / run_step], sizeof word);
    pairs_end = list_word(w, word, pairs_end);
  }

  const Side side = shared;
  const Body* const bodies = index.bodies.data();
  const Slot* const slots = probes.slot.data();
  const Scratch<Hit> tried(static_cast<std::size_t>(pairs_end - pairs.data()) + TargetIndex::block_hits + 1);
  const std::uint32_t* const owners = index.owners.data();
  for (const std::uint32_t pair : std::span(pairs.data(), pairs_end)) {
    const std::uint32_t first = steps[pair / run_step].first;
    if (HWY_LIKELY(first != awkward)) hwy::Prefetch(bodies + owners[first + pair % run_step]);
  }
  Hit* end = tried.data();
  for (const std::uint32_t pair : std::span(pairs.data(), pairs_end)) {
    const Step step = steps[pair / run_step];
    if (HWY_UNLIKELY(step.first == awkward)) {
      end = list_awkward(index, shared.body(slots[step.probe]), end);
      continue;
    }
    const Body& target = bodies[owners[step.first + pair % run_step]];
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

HWY_EXPORT(enter_targets);
HWY_EXPORT(list_block_hits);

void TargetIndex::enter(const Circles& targets, std::size_t first, std::size_t last, std::uint32_t* keys,
                        std::uint32_t* entry_marks, std::uint32_t* entry_owners) const {
  HWY_DYNAMIC_DISPATCH(enter_targets)(grid, targets, first, last, keys, entry_marks, entry_owners);
}

std::size_t TargetIndex::list_hits(const Side& side, const Circles& probes, Hit* hits) const {
  return HWY_DYNAMIC_DISPATCH(list_block_hits)(*this, side, probes, hits);
}

}  // namespace salvo
#endif
