#include <salvo/core/profile.hpp>
#include <salvo/sim/behaviours.hpp>

#include "sim/collision/body.hpp"
#include "sim/collision/grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/steering/separation.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/grid-inl.hpp"
#include "sim/steering/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

constexpr int most_in_run = 48;  // neighbours looked at in each row of three cells, which keeps a pile linear

// Positions in the grid's order, with room to read a vector's width past either end.
class Crowd {
 public:
  Crowd(const Circles& members, float distance) : grid(distance, members.size / 2), size(members.size) {
    const Scratch<std::uint32_t> keys(members.size + vector_slack);
    for (std::size_t i = 0; i < members.size; i += lanes) {
      Store(keys_at({Load(df, &members.x[i]), Load(df, &members.y[i])}), du, &keys[i]);
    }
    grid.sort({keys.data(), members.size});
    const std::size_t entries = grid.order.size();
    const std::size_t stride = entries + 3 * vector_slack;
    storage_ = Scratch<float>(2 * stride);
    x = storage_.data() + vector_slack;
    y = x + stride;
    for (float* values : {x, y}) {
      std::fill_n(values - vector_slack, vector_slack, 0.0F);
      std::fill_n(values + entries, 2 * vector_slack, 0.0F);
    }
    parallel_for(entries, 16384, [&](std::size_t first, std::size_t last) HWY_ATTR {
      grid.arrange(members.x.data(), first, last, x);
      grid.arrange(members.y.data(), first, last, y);
    });
  }

  HWY_INLINE Bits keys_at(const Vectors& position) const {
    return keys_of(grid, cells_of(grid, position.x), cells_of(grid, position.y));
  }
  HWY_INLINE Ints starts_at(Bits keys, std::size_t further) const {
    return BitCast(di, GatherIndex(du, grid.starts.data() + further, BitCast(di, And(keys, Set(du, grid.last_key)))));
  }

  Grid grid;
  std::size_t size;
  float *x, *y;

 private:
  Scratch<float> storage_;
};

struct Pressure {
  Vectors away;
  Floats crowding;
  Ints twins;  // on the very same spot, itself included
};

// Adds the neighbours in each lane's own run of entries, in ascending order, so that the sums do not depend on the
// vector's width. Entities side by side have runs side by side, so one load serves them all: lane l reads shift + l.
HWY_INLINE void press(const Crowd& crowd, const Vectors& position, Ints first, Ints last, float distance,
                      Pressure& sum) {
  const Ints none = Set(di, std::numeric_limits<int>::max());
  Ints waiting = IfThenElse(first < last, first - Iota(di, 0), none);
  const Ints until = last - Iota(di, 0);
  while (!AllTrue(di, waiting == none)) {
    const Ints lowest = MinOfLanes(di, waiting);
    const auto now = waiting < lowest + Set(di, 2 * static_cast<int>(lanes));
    const Ints from = IfThenElse(now, waiting, none);
    const int end = GetLane(MaxOfLanes(di, IfThenElse(now, until, lowest)));
    Ints shifts = lowest;
    for (int shift = GetLane(lowest); shift < end; ++shift, shifts = shifts + Set(di, 1)) {
      const Vectors apart = minus(position, {LoadU(df, crowd.x + shift), LoadU(df, crowd.y + shift)});
      const Floats gap = magnitude(apart);
      const Flags inside = RebindMask(df, AndNot(shifts < from, shifts < until));
      const Flags twin = And(inside, gap == Zero(df));
      const Flags near = AndNot(twin, And(inside, gap < splat(distance)));
      const Floats depth = IfThenElseZero(near, splat(1) - gap * splat(1 / distance));
      sum.away = plus(sum.away, times(apart, IfThenElseZero(near, depth / gap)));
      sum.crowding = sum.crowding + depth;
      sum.twins = sum.twins - VecFromMask(di, RebindMask(di, twin));
    }
    waiting = IfThenElse(now, none, waiting);
  }
}

struct Response {
  float x, y;  // at most 1 long
  float kept;  // of its own velocity
};

void respond(const Crowd& crowd, std::size_t entry, float distance, std::uint32_t noise_key, Response* responses) {
  const Vectors position{LoadU(df, crowd.x + entry), LoadU(df, crowd.y + entry)};
  const Ints entries = BitCast(di, counting_from(entry));
  const auto real = entries < Set(di, static_cast<int>(crowd.size));
  const Bits keys = crowd.keys_at(position);
  Pressure sum{splat(vec2(0)), Zero(df), Zero(di)};
  for (const std::uint32_t row : {~0U, 0U, 1U}) {
    const Bits left = keys + Set(du, row * crowd.grid.row_keys - 1);
    Ints first = crowd.starts_at(left, 0);
    Ints last = IfThenElse(real, crowd.starts_at(left, 3), first);
    const Ints surplus = last - first - Set(di, most_in_run);
    if (!AllFalse(di, surplus > Zero(di))) {  // each looks at a different part of the pile
      first = first + Max(Min(entries - crowd.starts_at(keys, 0), surplus), Zero(di));
      last = Min(last, first + Set(di, most_in_run));
    }
    press(crowd, position, first, last, distance, sum);
  }
  const Flags twinned = RebindMask(df, sum.twins > Set(di, 1));
  if (!AllFalse(df, twinned)) {  // there is no way "apart" for these, so each takes its own
    const Vectors own = plus(sum.away, heading(noise(noise_key, entry) * splat(360)));
    sum.away = {IfThenElse(twinned, own.x, sum.away.x), IfThenElse(twinned, own.y, sum.away.y)};
  }
  const Vectors away = times(sum.away, splat(1) / most(magnitude(sum.away), splat(1)));
  StoreInterleaved3(away.x, away.y, IfThenZeroElse(twinned, most(splat(1) - sum.crowding, Zero(df))), df,
                    &responses[entry].x);
}

void invert(std::span<const std::uint32_t> order, std::uint32_t* places) {
  for (std::uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
}

void steer(std::span<const Slot> slots, const Response* response, const float* pushes, float same_push, float* vx,
           float* vy) {
  for (const Slot slot : slots) {
    const float strength = pushes ? pushes[slot] : same_push;
    vx[slot] = vx[slot] * response->kept + response->x * strength;
    vy[slot] = vy[slot] * response->kept + response->y * strength;
    ++response;
  }
}

void separate_all(const Group& group, float distance, const Amount& push) {
  PoolBase& pool = group.pool();
  const float* const pushes = push.each(pool);
  const Mask mask = group.mask();
  Circles members(mask.count());
  members.add(BodyReader(pool, 0.0F, false), mask.first, mask.words);
  const Crowd crowd(members, distance);
  const Scratch<Response> responses(members.size + vector_slack);
  parallel_for((members.size + lanes - 1) / lanes, 768 / lanes, [&](std::size_t first, std::size_t last) HWY_ATTR {
    for (std::size_t i = first; i < last; ++i) respond(crowd, i * lanes, distance, pool.clock(), responses.data());
  });
  const Scratch<std::uint32_t> entries(members.size);
  invert({crowd.grid.order.data(), members.size}, entries.data());
  float* const vx = pool.edit_column<Vx>({});
  float* const vy = pool.edit_column<Vy>({});
  parallel_for(members.size, 8192, [&](std::size_t first, std::size_t last) HWY_ATTR {
    for (constexpr std::size_t block = 256; first < last; first += block) {
      // Fetched first, so that their cache misses overlap.
      std::array<Response, block> own;
      const std::size_t count = std::min(block, last - first);
      std::transform(&entries[first], &entries[first + count], own.begin(),
                     [all = responses.data()](std::uint32_t entry) { return all[entry]; });
      steer({&members.slot[first], count}, own.data(), pushes, push.same(), vx, vy);
    }
  });
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(separate_all);

void separate(const Group& group, float distance, Amount push) {
  const Zone zone("separate");
  if (distance > 0) HWY_DYNAMIC_DISPATCH(separate_all)(group, distance, push);
}

}  // namespace salvo
#endif
