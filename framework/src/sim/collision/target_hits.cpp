// The hot path of collision: a block of probes (the first pool's entities) against the index of targets.
//
//   probe --locate_probes--> key of its 2 x 2 cells --near_bits--> candidates --time_of_hit--> hits --sort_hits--> game
//              |             (one run of entries)    (broad phase:            (narrow phase:   ^     (by time)
//              |                                      8 packed circles          exact)         |
//              |                                      in one compare)                          |
//              `-- slow_path: too large for 2 x 2 cells, or near the tree --list_slow_path_hits'
#include "sim/collision/target_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/target_hits.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "sim/collision/grid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

using Hit = TargetIndex::Hit;
constexpr std::uint32_t slow_path = ~std::uint32_t{0};  // in place of a key or an entry
// In the units of a packed circle: from rounding two of them, and from one bit field borrowing from the next.
constexpr float rounding_error = 2.5F;

HWY_INLINE Bits pack_position(Floats x, Floats y, float scale) {
  const auto units = [&](Floats position) HWY_ATTR {
    const Floats cells = position * splat(scale);
    // Adding the first of these rounds to a multiple of 16, and the second to a whole number in the sum's low bits.
    const Floats wrapped = cells - ((cells + splat(0x1.8p27F)) - splat(0x1.8p27F));
    return And(BitCast(du, wrapped * splat(TargetIndex::cell_units) + splat(0x1.8p23F)),
               Set(du, 8 * TargetIndex::cell_units - 1));
  };
  return Or(hn::ShiftLeft<TargetIndex::x_shift>(units(x)), hn::ShiftLeft<TargetIndex::y_shift>(units(y)));
}

void enter_targets(const Grid& grid, const Circles& targets, std::size_t first, std::size_t last, std::uint32_t* keys,
                   std::uint32_t* packed_circles, std::uint32_t* owners) {
  for (std::size_t i = first; i < last; i += lanes) {
    const Floats x = Load(df, &targets.x[i]);
    const Floats y = Load(df, &targets.y[i]);
    const Floats radius = least(Load(df, &targets.reach[i]) * splat(grid.scale * TargetIndex::cell_units) + splat(1),
                                splat(TargetIndex::widest_radius));
    const Bits packed_circle = Or(pack_position(x, y, grid.scale), BitCast(du, ConvertTo(di, radius)));
    const Ints column = cells_of(grid, x);
    const Ints row = cells_of(grid, y);
    const Bits owner = counting_from(i);
    StoreInterleaved2(keys_of(grid, column, row), keys_of(grid, column, row - Set(di, 1)), du, keys + 2 * i);
    StoreInterleaved2(packed_circle, packed_circle, du, packed_circles + 2 * i);
    StoreInterleaved2(owner, owner, du, owners + 2 * i);
  }
}

struct Located {
  HWY_ALIGN std::uint32_t keys[TargetIndex::block_probes];
  HWY_ALIGN std::uint32_t packed_circles[TargetIndex::block_probes];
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
    Store(IfThenElse(RebindMask(du, Or(wide, near_tree)), Set(du, slow_path), keys_of(grid, column, row)), du,
          out.keys + i);
    Store(pack_position(x, y, grid.scale), du, out.packed_circles + i);
    Store(own_reach * splat(grid.scale * TargetIndex::cell_units) + splat(rounding_error), df, out.radii + i);
  }
}

// Pairs that are near enough to be worth the exact test, in the order of their probes.
struct Candidates {
  static constexpr std::size_t most = TargetIndex::block_probes * 2 * TargetIndex::fullest_cell + vector_slack;
  Scratch<std::uint32_t> probes{most};
  Scratch<std::uint32_t> entries{most};  // or `slow_path`
};

constexpr hn::CappedTag<std::uint32_t, 8> run_tag;  // a longer run is rare
constexpr std::uint32_t run_step = MaxLanes(run_tag);

// A bit for each of run_step packed circles that touches the probe's.
HWY_INLINE std::uint32_t near_bits(const std::uint32_t* packed_circles, const Located& located, std::size_t probe) {
  constexpr hn::RebindToSigned<decltype(run_tag)> d;
  constexpr hn::Rebind<float, decltype(run_tag)> f;
  const auto apart = BitCast(d, LoadU(run_tag, packed_circles) - Set(run_tag, located.packed_circles[probe]));
  const auto dx = ConvertTo(f, hn::ShiftRight<TargetIndex::x_shift>(apart));
  const auto dy = ConvertTo(
      f, hn::ShiftRight<TargetIndex::x_shift>(hn::ShiftLeft<TargetIndex::x_shift - TargetIndex::y_shift>(apart)));
  const auto touching = ConvertTo(f, And(apart, Set(d, TargetIndex::widest_radius))) + Set(f, located.radii[probe]);
  return static_cast<std::uint32_t>(to_word(f, MulAdd(dx, dx, dy * dy) <= touching * touching));
}

// Returns their count. Each loop is short and has no branch on a test, so the processor runs many probes at once.
HWY_NOINLINE std::size_t find_near(const TargetIndex& index, const Circles& probes, const Candidates& out) {
  Located located;
  locate_probes(index, probes, located);
  const std::uint32_t* const starts = index.grid.starts.data();
  const std::uint32_t* const packed_circles = index.packed_circles.data();
  const std::uint32_t last_key = index.grid.last_key;
  const std::size_t end = probes.size;
  HWY_ALIGN std::uint32_t firsts[TargetIndex::block_probes], lasts[TargetIndex::block_probes],
      near[TargetIndex::block_probes];
  if (end % lanes != 0) {  // the last vector's spare lanes have no run
    for (std::uint32_t* array : {firsts, lasts, near}) Store(Zero(du), du, array + end / lanes * lanes);
    std::fill(located.keys + end, located.keys + (end / lanes + 1) * lanes, 0);
  }
  for (std::size_t i = 0; i < end; ++i) {
    const std::uint32_t* const run = starts + (located.keys[i] & last_key);
    const std::uint32_t first = run[0], last = run[2];
    firsts[i] = first;
    lasts[i] = last;
    hwy::Prefetch(packed_circles + first);
  }
  for (std::size_t i = 0; i < end; ++i) near[i] = near_bits(packed_circles + firsts[i], located, i);

  std::array<Word, TargetIndex::block_words> busy{};
  for (std::size_t i = 0; i < end; i += lanes) {
    const Ints length = BitCast(di, Load(du, lasts + i) - Load(du, firsts + i));
    const Bits real = (Set(du, 1) << BitCast(du, Min(length, Set(di, run_step)))) - Set(du, 1);
    const Bits bits = Load(du, near + i) & real;
    Store(bits, du, near + i);
    const auto more = Or(RebindMask(du, length > Set(di, run_step)), Load(du, located.keys + i) == Set(du, slow_path));
    busy[i / word_slots] |= to_word(du, Or(more, bits != Zero(du))) << (i % word_slots);
  }

  const Slot* const slots = probes.slot.data();
  std::uint32_t* const near_probes = out.probes.data();
  std::uint32_t* const near_entries = out.entries.data();
  std::size_t count = 0;
  const auto list_probe = [&](std::uint32_t i) HWY_ATTR {
    if (HWY_UNLIKELY(located.keys[i] == slow_path)) {
      near_probes[count] = slots[i];
      near_entries[count++] = slow_path;
      return;
    }
    const auto list = [&](std::uint32_t first, std::uint32_t bits) HWY_ATTR {
      const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits)};
      StoreU(Set(run_tag, slots[i]), run_tag, near_probes + count);
      StoreU(CompressBits(Iota(run_tag, 0) + Set(run_tag, first), bytes.data()), run_tag, near_entries + count);
      count += hwy::PopCount(bits);
    };
    list(firsts[i], near[i]);
    for (std::uint32_t first = firsts[i] + run_step; HWY_UNLIKELY(first < lasts[i]); first += run_step) {
      list(first, near_bits(packed_circles + first, located, i) & ((1U << std::min(lasts[i] - first, run_step)) - 1));
    }
  };
  for (std::size_t w = 0; w < busy.size(); ++w) for_each_slot(w, busy[w], list_probe);
  return count;
}

HWY_NOINLINE Hit* list_slow_path_hits(const TargetIndex& index, const Body& probe, Hit* out) {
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
HWY_NOINLINE Hit* sort_hits(const Hit* first, std::size_t count, Hit* out) {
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

std::size_t list_block_hits(const TargetIndex& index, const BodyReader& shared, const Circles& probes, Hit* out) {
  const Candidates near;
  const std::size_t count = find_near(index, probes, near);
  const BodyReader reader = shared;
  const Body* const bodies = index.bodies.data();
  const std::uint32_t* const owners = index.owners.data();
  const Slot* const slots = near.probes.data();
  std::uint32_t* const targets = near.entries.data();
  for (std::uint32_t& target : std::span(targets, count)) {
    if (HWY_UNLIKELY(target == slow_path)) continue;
    target = owners[target];
    hwy::Prefetch(bodies + target);
  }
  const Scratch<Hit> tried(count + TargetIndex::block_hits + 1);
  Hit* end = tried.data();
  for (std::size_t i = 0; i < count; ++i) {
    if (HWY_UNLIKELY(targets[i] == slow_path)) {
      end = list_slow_path_hits(index, shared.body(slots[i]), end);
      continue;
    }
    const Body& target = bodies[targets[i]];
    *end++ = {slots[i], {time_of_hit(reader.body(slots[i]), target), target.slot}};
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
    std::size_t met = 2;
    while (hit[met].probe == hit->probe) ++met;
    if (met == 2 && rank_key(hit[0]) != rank_key(hit[1])) {
      const std::size_t swapped = rank_key(hit[1]) < rank_key(hit[0]) ? 1 : 0;
      *out++ = hit[swapped];
      *out++ = hit[1 - swapped];
    } else {
      out = sort_hits(hit, met, out);
    }
    hit += met;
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
                        std::uint32_t* entry_circles, std::uint32_t* entry_owners) const {
  HWY_DYNAMIC_DISPATCH(enter_targets)(grid, targets, first, last, keys, entry_circles, entry_owners);
}

std::size_t TargetIndex::list_hits(const BodyReader& reader, const Circles& probes, Hit* hits) const {
  return HWY_DYNAMIC_DISPATCH(list_block_hits)(*this, reader, probes, hits);
}

}  // namespace salvo
#endif
