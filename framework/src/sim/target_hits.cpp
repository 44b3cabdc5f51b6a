// The hot path of collision: a block of probes against the index.
#include "sim/target_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/target_hits.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

using Hit = TargetIndex::Hit;
constexpr std::uint32_t awkward = ~std::uint32_t{0};  // in place of a key: too large for 2 x 2 cells, or near the tree
constexpr std::uint32_t run_step = 8;                 // entries tested at once

struct Candidates {
  std::uint16_t probe;
  std::uint16_t entries;  // a bit for each from `first` on; none for an awkward probe
  std::uint32_t first;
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

// Nothing here branches on the result of a test: a candidate is always written, and kept by moving on.
HWY_INLINE Candidates* find_candidates(const TargetIndex& index, const Circles& probes, Candidates* out) {
  constexpr hn::CappedTag<float, run_step> d;
  HWY_ALIGN std::uint32_t keys[TargetIndex::block_probes];
  find_keys(index, probes, keys);
  const std::uint32_t* const starts = index.grid.starts.data();
  const std::uint32_t row_keys = index.grid.row_keys;
  const std::uint32_t last_key = index.grid.last_key;
  const float* const xs = index.x.data();
  const float* const ys = index.y.data();
  const float* const reaches = index.reaches.data();

  // Looking all the runs up first lets their cache misses overlap.
  struct Run {
    std::uint32_t first, last;
  };
  Run runs[TargetIndex::block_probes][2];
  const std::size_t count = probes.size;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t upper = keys[i] & last_key;
    const std::uint32_t lower = (keys[i] + row_keys) & last_key;
    runs[i][0] = {starts[upper], starts[upper + 2]};
    runs[i][1] = {starts[lower], starts[lower + 2]};
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto probe = static_cast<std::uint16_t>(i);
    if (HWY_UNLIKELY(keys[i] == awkward)) {
      *out++ = {probe, 0, 0};
      continue;
    }
    const auto x = Set(d, probes.x[i]);
    const auto y = Set(d, probes.y[i]);
    const auto reach = Set(d, probes.reach[i]);
    const auto test = [&](std::uint32_t first, std::uint32_t length) HWY_ATTR {
      Word near = 0;
      for (std::size_t lane = 0; lane < run_step; lane += MaxLanes(d)) {
        const auto dx = LoadU(d, xs + first + lane) - x;
        const auto dy = LoadU(d, ys + first + lane) - y;
        const auto touching = LoadU(d, reaches + first + lane) + reach;
        near |= to_word(d, MulAdd(dx, dx, dy * dy) <= touching * touching) << lane;
      }
      near &= (1U << length) - 1;
      *out = {probe, static_cast<std::uint16_t>(near), first};
      out += near != 0 ? 1 : 0;
    };
#pragma GCC unroll 2
    for (auto [first, last] : runs[i]) {
      for (; HWY_UNLIKELY(last - first > run_step); first += run_step) test(first, run_step);
      test(first, last - first);
    }
  }
  return out;
}

// Sorts one probe's hits, and returns their new end.
HWY_NOINLINE Hit* settle(Hit* first, Hit* last) {
  if (last - first > static_cast<std::ptrdiff_t>(TargetIndex::most_listed)) {
    first->contact.slot = TargetIndex::unlisted;
    return first + 1;
  }
  for (Hit* next = first + 1; next < last; ++next) {
    for (Hit* hit = next; hit > first && hit->contact < hit[-1].contact; --hit) std::swap(*hit, hit[-1]);
  }
  return std::unique(first, last, [](const Hit& a, const Hit& b) { return a.contact == b.contact; });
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

std::size_t list_block_hits(const TargetIndex& index, const Side& shared, const Circles& probes, Hit* hits) {
  constexpr std::size_t most_runs = 2 * (2 * TargetIndex::fullest_cell / run_step + 1);
  const Scratch<Candidates> candidates(TargetIndex::block_probes * most_runs + 1);
  Candidates* const end = find_candidates(index, probes, candidates.data());
  *end = {TargetIndex::block_probes, 0, 0};
  const Side side = shared;
  const Body* const bodies = index.bodies.data();
  for (const Candidates* next = candidates.data(); next < end; ++next) {
    hwy::Prefetch(bodies + next->first + std::countr_zero(next->entries | 0x100U) % run_step);
  }

  Hit* out = hits;
  Hit* own = hits;  // the first hit of the current probe
  for (const Candidates* next = candidates.data(); next < end; ++next) {
    const Body probe = side.body(probes.slot[next->probe]);
    if (HWY_UNLIKELY(next->entries == 0)) out = list_awkward(index, probe, out);
    for (std::uint32_t entries = next->entries; entries != 0; entries &= entries - 1) {
      const Body& target = bodies[next->first + std::countr_zero(entries)];
      const float time = time_of_hit(probe, target);
      *out = {probe.slot, {time, target.slot}};
      out += time <= 1 ? 1 : 0;
    }
    const bool probe_done = next[1].probe != next->probe;
    if (static_cast<int>(probe_done) & static_cast<int>(out - own > 1)) out = settle(own, out);
    own = probe_done ? out : own;
  }
  return static_cast<std::size_t>(out - hits);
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
