#include "sim/pool/spawn_kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/pool/spawn_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/trigonometry-inl.hpp"
#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {
namespace {

// As to_ticks.
HWY_INLINE Bits whole_ticks(Floats seconds) {
  const Floats rounded = most(seconds * splat(ticks_per_second) + splat(0.5F), Zero(df));
  return BitCast(du, ConvertTo(di, least(rounded, splat(static_cast<float>(to_ticks(forever))))));
}

void draw_burst_lanes(const Burst& burst, std::uint32_t key, std::size_t first, std::size_t count,
                      const BurstArrays& out) {
  const Area& area = burst.area;
  for (std::size_t i = 0; i < count; i += lanes) {
    const auto draw = [&](std::uint32_t stream, Range range) HWY_ATTR {
      if (range.min == range.max) return splat(range.min);
      return splat(range.min) + splat(range.max - range.min) * noise(key + stream * 0x3C6EF372U, first + i);
    };
    Floats x = draw(0, {area.box.x, area.box.x + area.box.width});
    Floats y = draw(1, {area.box.y, area.box.y + area.box.height});
    if (area.distance != Range(0)) {
      const Floats distance =
          Sqrt(draw(2, {area.distance.min * area.distance.min, area.distance.max * area.distance.max}));
      const Floats bearing = draw(3, {0, 360});
      x = x + distance * cosine(df, bearing);
      y = y + distance * sine(df, bearing);
    }
    Floats vx = splat(burst.velocity.x);
    Floats vy = splat(burst.velocity.y);
    if (burst.speed != Range(0)) {
      const Floats speed = draw(4, burst.speed);
      const Floats angle = draw(5, burst.angle);
      vx = vx + speed * cosine(df, angle);
      vy = vy + speed * sine(df, angle);
    }
    StoreU(x, df, out.x + i);
    StoreU(y, df, out.y + i);
    StoreU(vx, df, out.vx + i);
    StoreU(vy, df, out.vy + i);
    StoreU(Set(du, out.clock) + whole_ticks(draw(6, burst.life)), du, out.expires + i);
    StoreU(Set(du, out.clock) - whole_ticks(draw(7, burst.clip_offset)), du, out.started + i);
  }
}

// The game's arrays have no room after them, so their last few values are read with care.
HWY_INLINE Floats load_first(const float* values, std::size_t count) {
#if HWY_MEM_OPS_MIGHT_FAULT
  std::array<float, lanes> padded{};
  std::copy_n(values, count, padded.data());
  return LoadU(df, padded.data());
#else
  return MaskedLoad(FirstN(df, count), df, values);
#endif
}

template <class Convert>
HWY_INLINE void convert_each(const float* from, std::size_t count, std::uint32_t* to, const Convert& convert) {
  std::size_t i = 0;
  for (; i + lanes < count; i += lanes) StoreU(convert(LoadU(df, from + i)), du, to + i);
  StoreU(convert(load_first(from + i, count - i)), du, to + i);
}

template <class T>
HWY_INLINE void fill_column(const ColumnSource& source, std::size_t first, std::size_t count, T* to) {
  constexpr std::size_t few = 16 * lanes;  // for which calling memcpy costs more than it saves
  if (source.supply == Supply::same) {
    constexpr hn::CappedTag<T, 64 / sizeof(T)> d;
    T same;
    std::memcpy(&same, source.data, sizeof(T));
    for (std::size_t i = 0; i < count; i += MaxLanes(d)) StoreU(Set(d, same), d, to + i);
    return;
  }
  if constexpr (sizeof(T) == sizeof(float) && !HWY_MEM_OPS_MIGHT_FAULT) {
    const auto as_is = [](Floats values) HWY_ATTR { return BitCast(du, values); };
    if (count <= few) return convert_each(static_cast<const float*>(source.data) + first, count, to, as_is);
  }
  std::memcpy(to, static_cast<const std::byte*>(source.data) + first * sizeof(T), count * sizeof(T));
}

void fill_all_columns(const SpawnJob& shared, std::size_t first, std::size_t count) {
  const SpawnJob job = shared;  // a copy that no store can alias, so that it stays in registers
  const std::size_t slot = job.first_slot + first;
  const auto fill = [&]<class T>(std::size_t c, T /*word*/) HWY_ATTR __attribute__((always_inline)) {
    const ColumnSource& source = job.sources[c];
    T* const to = reinterpret_cast<T*>(job.storage + job.offsets[c]) + slot;
    if constexpr (sizeof(T) == sizeof(float)) {
      const auto expiry = [&](Floats seconds) HWY_ATTR { return Set(du, job.clock) + whole_ticks(seconds); };
      if (source.supply == Supply::each_life)
        return convert_each(static_cast<const float*>(source.data) + first, count, to, expiry);
    }
    if (source.supply != Supply::none) fill_column(source, first, count, to);
  };
  // The sizes of the columns that every pool has are known.
  constexpr std::size_t wide_built_ins = 6, built_ins = 8;
#pragma GCC unroll 8
  for (std::size_t c = 0; c < wide_built_ins; ++c) fill(c, std::uint32_t{});
  for (std::size_t c = wide_built_ins; c < built_ins; ++c) fill(c, std::uint16_t{});
  for (std::size_t c = built_ins; c < job.types.size(); ++c) {
    switch (job.types[c]->bytes) {  // with_word_of_size is not compiled for this instruction set, and would not inline
      case 1: fill(c, std::uint8_t{}); break;
      case 2: fill(c, std::uint16_t{}); break;
      case 4: fill(c, std::uint32_t{}); break;
      default: fill(c, std::uint64_t{});
    }
  }
}

}  // namespace
}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(draw_burst_lanes);
HWY_EXPORT(fill_all_columns);

void fill_columns(const SpawnJob& job, std::size_t first, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(fill_all_columns)(job, first, count);
}

void draw_burst(const Burst& burst, std::uint32_t key, std::size_t first, std::size_t count, const BurstArrays& out) {
  HWY_DYNAMIC_DISPATCH(draw_burst_lanes)(burst, key, first, count, out);
}

}  // namespace salvo
#endif
