#include "sim/pool/pool_kernels.hpp"

#include <atomic>
#include <salvo/detail/parallel.hpp>
#include <salvo/sim/collision.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/pool/pool_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/trigonometry-inl.hpp"
#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

// Those of a word's slots that are coming back on each axis on which they are outside the bounds.
HWY_NOINLINE Word heading_in(const MoveJob& job, std::size_t w, Word outside) {
  const auto returns = [](float place, float speed, float min, float max) {
    return std::abs(place) <= collision_limit && (place >= min || speed > 0) && (place <= max || speed < 0);
  };
  Word kept = 0;
  for_each_slot(w, outside, [&](Slot i) {
    if (returns(job.x[i], job.vx[i], job.min.x, job.max.x) && returns(job.y[i], job.vy[i], job.min.y, job.max.y))
      kept |= slot_bit(i);
  });
  return kept;
}

// What was killed earlier in the tick stays where it died. Other holes drift, which saves masking the stores.
template <bool spare_killed>
HWY_INLINE void move_word(const MoveJob& job, const MoveJob& shared, std::size_t w, Advanced& counts) {
  const Word alive = job.alive[w];
  Word inside = 0;
  Word expired = 0;
  for (std::size_t lane = 0; lane < word_slots; lane += lanes) {
    const std::size_t i = w * word_slots + lane;
    Floats x = Load(df, job.x + i) + Load(df, job.vx + i) * splat(tick_seconds);
    Floats y = Load(df, job.y + i) + Load(df, job.vy + i) * splat(tick_seconds);
    if constexpr (spare_killed) {
      x = IfThenElse(to_flags(alive >> lane), x, Load(df, job.x + i));
      y = IfThenElse(to_flags(alive >> lane), y, Load(df, job.y + i));
    }
    Store(x, df, job.x + i);
    Store(y, df, job.y + i);
    const Flags inside_x = And(x >= splat(job.min.x), x <= splat(job.max.x));
    inside |= to_word(df, And(inside_x, And(y >= splat(job.min.y), y <= splat(job.max.y)))) << lane;
    const Ints left = BitCast(di, Load(du, job.expires + i) - Set(du, job.clock));
    expired |= to_word(df, RebindMask(df, left < Set(di, 1))) << lane;
  }
  if (HWY_UNLIKELY(alive & ~inside)) inside |= heading_in(shared, w, alive & ~inside);
  const Word dead = alive & (expired | ~inside);
  job.alive[w] = alive & ~dead;
  job.removed[w] |= dead;
  counts.expired += static_cast<int>(hwy::PopCount(dead & expired));
  counts.left_field += static_cast<int>(hwy::PopCount(dead & ~expired));
}

Advanced move_words(const MoveJob& shared, std::size_t first, std::size_t last) {
  const MoveJob job = shared;  // a copy that no store can alias, so that it stays in registers
  Advanced counts;
  for (std::size_t w = first; w < last; ++w) {
    if (job.alive[w] == 0) continue;
    if (job.removed[w] == 0) {
      move_word<false>(job, shared, w, counts);
    } else {
      move_word<true>(job, shared, w, counts);
    }
  }
  return counts;
}

// Appends the numbers of a word's bits, and overruns by up to vector_slack.
// Most words have very few, so the first ones are written whether or not they are there, with no branch to miss.
HWY_INLINE std::uint32_t* list_word(std::size_t w, Word word, std::uint32_t* out) {
  constexpr std::size_t unasked = 3;
  const std::size_t count = hwy::PopCount(word);
  const auto base = static_cast<std::uint32_t>(w * word_slots);
  if (HWY_LIKELY(count <= unasked)) {
    for (std::size_t i = 0; i < unasked; ++i, word &= word - 1) {
      out[i] = base + static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(word | Word{1} << 63));
    }
    return out + count;
  }
  for (std::size_t lane = 0; lane < word_slots; lane += lanes) {
    const auto flags = RebindMask(du, to_flags(word >> lane));
    StoreU(Compress(counting_from(base + lane), flags), du, out);
    out += CountTrue(du, flags);
  }
  return out;
}

// Values narrower than 32 bits are widened, because few processors can compress them as they are.
template <class T>
HWY_INLINE void close_holes_of(T* values, std::span<const Word> alive) {
  using Wide = std::conditional_t<sizeof(T) < 4, std::int32_t, T>;
  constexpr hn::CappedTag<Wide, 16> wide;
  constexpr hn::Rebind<T, decltype(wide)> stored;
  constexpr std::size_t step = MaxLanes(wide);
  const auto first_hole = std::ranges::find_if(alive, [](Word word) { return word != ~Word{0}; });
  const T* from = values + (first_hole - alive.begin()) * word_slots;
  T* to = values + (from - values);
  for (const Word word : std::span(first_hole, alive.end())) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < word_slots; lane += step) {
      const Word bits = word >> lane & ((Word{1} << step) - 1);
      const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(bits);
      if constexpr (sizeof(T) < 4) {
        StoreU(DemoteTo(stored, CompressBits(PromoteTo(wide, LoadU(stored, from + lane)), bytes.data())), stored, to);
      } else {
        StoreU(CompressBits(LoadU(stored, from + lane), bytes.data()), stored, to);
      }
      to += hwy::PopCount(bits);
    }
    from += word_slots;
  }
}

void close_holes_in(void* values, std::size_t value_bytes, std::span<const Word> alive) {
  with_word_of_size(value_bytes, [&]<class T>(T) HWY_ATTR { close_holes_of(static_cast<T*>(values), alive); });
}

void narrow_to_stray_lanes(const detail::Paths::LastTick& paths, std::span<Word> slots) {
  std::size_t first = 0;
  for (Word& word : slots) {
    Word as_expected = 0;
    for (std::size_t lane = 0; lane < word_slots; lane += lanes) {
      const auto at = [i = first + lane](const std::vector<float>& values) HWY_ATTR { return LoadU(df, &values[i]); };
      const Flags promised = Not(IsNaN(at(paths.promised.x)));
      const Floats x = IfThenElse(promised, at(paths.promised.x), at(paths.start.x));
      const Floats y = IfThenElse(promised, at(paths.promised.y), at(paths.start.y));
      as_expected |= to_word(df, And(x == at(paths.end.x), y == at(paths.end.y))) << lane;
    }
    word &= ~as_expected;
    first += word_slots;
  }
}

std::size_t count_bits(const Mask& mask, const Word* among) {
  std::size_t count = 0;
  for (std::size_t w = 0; w < mask.words.size(); ++w)
    count += hwy::PopCount(mask.words[w] & (among ? among[mask.first + w] : ~Word{0}));
  return count;
}

void list_bits(const Mask& mask, Slot* out) {
  std::size_t w = mask.first;
  for (const Word word : mask.words) out = list_word(w++, word, out);
}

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

void add_ticks_to(const float* seconds, std::size_t count, std::uint32_t base, std::uint32_t* ticks) {
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) StoreU(Set(du, base) + whole_ticks(LoadU(df, seconds + i)), du, ticks + i);
  for (; i < count; ++i) ticks[i] = base + to_ticks(seconds[i]);
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(move_words);
HWY_EXPORT(close_holes_in);
HWY_EXPORT(narrow_to_stray_lanes);
HWY_EXPORT(count_bits);
HWY_EXPORT(list_bits);
HWY_EXPORT(draw_burst_lanes);
HWY_EXPORT(add_ticks_to);

Advanced move_and_cull(const MoveJob& job) {
  constexpr std::size_t grain_words = 400;
  if (job.alive.size() < 2 * grain_words) return HWY_DYNAMIC_DISPATCH(move_words)(job, 0, job.alive.size());
  std::atomic<int> expired = 0;
  std::atomic<int> left_field = 0;
  parallel_for(job.alive.size(), grain_words, [&](std::size_t first, std::size_t last) {
    const Advanced counts = HWY_DYNAMIC_DISPATCH(move_words)(job, first, last);
    expired += counts.expired;
    left_field += counts.left_field;
  });
  return {expired, left_field};
}

void close_holes(void* values, std::size_t value_bytes, std::span<const Word> alive) {
  HWY_DYNAMIC_DISPATCH(close_holes_in)(values, value_bytes, alive);
}

void narrow_to_strays(const detail::Paths::LastTick& paths, std::span<Word> slots) {
  HWY_DYNAMIC_DISPATCH(narrow_to_stray_lanes)(paths, slots);
}

std::size_t Mask::count(const Word* among) const { return HWY_DYNAMIC_DISPATCH(count_bits)(*this, among); }

Scratch<Slot> Mask::slots() const {
  Scratch<Slot> list(count() + vector_slack);
  HWY_DYNAMIC_DISPATCH(list_bits)(*this, list.data());
  list.shrink(list.size() - vector_slack);
  return list;
}

void draw_burst(const Burst& burst, std::uint32_t key, std::size_t first, std::size_t count, const BurstArrays& out) {
  HWY_DYNAMIC_DISPATCH(draw_burst_lanes)(burst, key, first, count, out);
}

void add_ticks(const float* seconds, std::size_t count, std::uint32_t base, std::uint32_t* ticks) {
  HWY_DYNAMIC_DISPATCH(add_ticks_to)(seconds, count, base, ticks);
}

}  // namespace salvo
#endif
