#include <salvo/core/profile.hpp>
#include <salvo/sim/behaviours.hpp>

#include "sim/body.hpp"
#include "sim/grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/separation.cpp"
#include <hwy/foreach_target.h>

#include "sim/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

constexpr std::uint32_t most_in_run = 48;  // neighbours looked at in each row of three cells, which keeps a pile linear
constexpr float fixed_one = 4096;
constexpr int twin_shift = 20;  // above the largest sum of overlaps

struct Crowd {
  Grid grid;
  Scratch<float> x, y;  // in the grid's order
  float distance;
};

// Sums over one entity's neighbours. They are whole numbers, which add up alike in any order and vector width.
struct Pressure {
  std::int32_t x, y;
  std::int32_t overlap;  // and from twin_shift up, how many are on the very same spot, itself included
};

HWY_INLINE Ints to_fixed(Flags near, Floats value) {
  const Floats no_fraction = splat(0x1.8p23F);
  return IfThenElseZero(RebindMask(di, near), BitCast(di, value + no_fraction) - BitCast(di, no_fraction));
}

HWY_INLINE Pressure pressure_on(const Crowd& crowd, std::uint32_t entry) {
  const Grid& grid = crowd.grid;
  const Floats x = splat(crowd.x[entry]);
  const Floats y = splat(crowd.y[entry]);
  const std::uint32_t corner = grid.key(grid.cell(crowd.x[entry]) - 1, grid.cell(crowd.y[entry]) - 1);
  Ints sum_x = Zero(di);
  Ints sum_y = Zero(di);
  Ints overlap = Zero(di);
#pragma GCC unroll 3
  for (std::uint32_t row = 0; row < 3; ++row) {
    const std::uint32_t key = (corner + row * grid.row_keys) & grid.last_key;
    std::uint32_t first = grid.starts[key];
    std::uint32_t count = grid.starts[key + 3] - first;
    if (HWY_UNLIKELY(count > most_in_run)) {
      first += entry * 0x9E3779B1U % (count - most_in_run + 1);
      count = most_in_run;
    }
    std::uint32_t done = 0;
    do {
      const Floats dx = x - LoadU(df, crowd.x.data() + first + done);
      const Floats dy = y - LoadU(df, crowd.y.data() + first + done);
      const Floats apart = magnitude(dx, dy);
      const Flags close = And(to_flags((Word{1} << (count - done)) - 1), apart < splat(crowd.distance));
      const Flags near = And(close, apart > Zero(df));
      const Floats depth = splat(fixed_one) - apart * splat(fixed_one / crowd.distance);
      const Floats weight = depth / apart;
      sum_x = sum_x + to_fixed(near, dx * weight);
      sum_y = sum_y + to_fixed(near, dy * weight);
      overlap = overlap + to_fixed(close, IfThenElse(near, depth, splat(1 << twin_shift)));
      done += lanes;
    } while (done < count);
  }
  return {GetLane(SumOfLanes(di, sum_x)), GetLane(SumOfLanes(di, sum_y)), GetLane(SumOfLanes(di, overlap))};
}

void separate_all(const Group& group, float distance, const Amount& push) {
  const Mask mask = group.mask();
  Circles members(mask.count());
  members.add(Side(group.pool(), 0.0F, false), mask.first, mask.words);
  const std::size_t count = members.size;
  Crowd crowd{Grid(distance, count / 2), {}, {}, distance};
  const Scratch<std::uint32_t> keys(count);
  for (std::size_t i = 0; i < count; ++i)
    keys[i] = crowd.grid.key(crowd.grid.cell(members.x[i]), crowd.grid.cell(members.y[i]));
  crowd.grid.sort(keys);
  const Scratch<std::uint32_t>& order = crowd.grid.order;
  for (Scratch<float>* array : {&crowd.x, &crowd.y}) {
    *array = Scratch<float>(order.size() + vector_slack);
    std::fill_n(array->data() + order.size(), vector_slack, 0.0F);
  }
  // Entry `count` is for those that take no part.
  const Scratch<std::int32_t> entry_of(group.pool().alive_words().size() * word_slots);
  std::fill(entry_of.begin(), entry_of.end(), static_cast<std::int32_t>(count));
  for (std::size_t entry = order.size(); entry-- > 0;) {
    crowd.x[entry] = members.x[order[entry]];
    crowd.y[entry] = members.y[order[entry]];
    entry_of[members.slot[order[entry]]] = static_cast<std::int32_t>(entry);
  }

  const Scratch<Pressure> pressures(count + 1);
  pressures[count] = {};
  parallel_for(count, 512, [&](std::size_t first, std::size_t last) HWY_ATTR {
    for (std::size_t entry = first; entry < last; ++entry)
      pressures[entry] = pressure_on(crowd, static_cast<std::uint32_t>(entry));
  });

  const auto apply = [sums = &pressures[0].x, entries = entry_of.data(), key = group.pool().clock(),
                      velocity = Editing<Vx, Vy>(group), strength = Parameter(push, group)](const Lanes& at) HWY_ATTR {
    const Ints index = Load(di, entries + at.first) * Set(di, 3);
    const Ints overlap = GatherIndex(di, sums + 2, index);
    const Floats scale = splat(1 / fixed_one);
    Vectors away =
        times({ConvertTo(df, GatherIndex(di, sums, index)), ConvertTo(df, GatherIndex(di, sums + 1, index))}, scale);
    Floats crowding = ConvertTo(df, And(overlap, Set(di, (1 << twin_shift) - 1))) * scale;
    const Flags twinned = RebindMask(df, hn::ShiftRight<twin_shift>(overlap) > Set(di, 1));
    if (!AllFalse(df, twinned)) {  // there is no way "apart" for these, so each takes its own
      const Vectors own = heading(noise(key, at.first) * splat(360));
      away = {IfThenElse(twinned, away.x + own.x, away.x), IfThenElse(twinned, away.y + own.y, away.y)};
      crowding = IfThenElse(twinned, splat(1), crowding);
    }
    const Vectors pushed = times(away, strength(at) / most(magnitude(away), splat(1)));
    velocity.set(at, plus(times(velocity(at), most(splat(1) - crowding, Zero(df))), pushed));
  };
  for_lanes(group, apply, 50);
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
