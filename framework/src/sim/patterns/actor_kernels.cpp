#include "sim/patterns/actor_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/patterns/actor_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/motion/ease-inl.hpp"
#include "sim/patterns/launch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {
using namespace pattern_engine;

HWY_INLINE Flags none_of(Bits flags, std::uint32_t wanted) {
  return RebindMask(df, And(flags, Set(du, wanted)) == Zero(du));
}
HWY_INLINE Flags any_of(Bits flags, std::uint32_t wanted) { return Not(none_of(flags, wanted)); }

HWY_INLINE Actor* list_lanes(std::size_t first, Flags chosen, Actor* out) {
  if (AllFalse(df, chosen)) return out;
  StoreU(Compress(counting_from(first), RebindMask(du, chosen)), du, out);
  return out + CountTrue(df, chosen);
}

void keep_nonzero(const std::uint32_t* values, std::span<Word> slots) {
  for (Word& word : slots) {
    Word nonzero = 0;
    for (std::size_t lane = 0; lane < word_slots; lane += lanes)
      nonzero |= to_word(df, any_of(LoadU(du, values + lane), ~0U)) << lane;
    word &= nonzero;
    values += word_slots;
  }
}

std::uint32_t join_flags(const std::uint32_t* flags, std::size_t count) {
  std::uint32_t joined = 0;
  for (std::size_t i = 0; i < count; ++i) joined |= flags[i];
  return joined;
}

Actor* list_flagged(const std::uint32_t* flags, std::size_t count, std::uint32_t wanted, Actor* out) {
  for (std::size_t i = 0; i < count; i += lanes) out = list_lanes(i, any_of(LoadU(du, flags + i), wanted), out);
  return out;
}

Actor* list_due(const std::uint32_t* flags, const std::uint32_t* wakes, Actor first, std::size_t count,
                std::uint32_t now, Actor* out) {
  for (std::size_t i = first / lanes * lanes; i < count; i += lanes) {
    const Flags woken = RebindMask(df, LoadU(du, wakes + i) == Set(du, now));
    if (AllFalse(df, woken)) continue;
    const Flags early = RebindMask(df, BitCast(di, counting_from(i)) < Set(di, static_cast<int>(first)));
    out = list_lanes(i, AndNot(early, And(woken, any_of(LoadU(du, flags + i), actor_flag::waiting))), out);
  }
  return out;
}

HWY_NOINLINE void ease_lanes(const std::uint32_t* timings, Word pending, float* fractions) {
  const Bits eases = hn::ShiftRight<duration_bits>(LoadU(du, timings));
  const Floats plain = LoadU(df, fractions);
  while (pending != 0) {
    const std::uint32_t ease = timings[std::countr_zero(pending)] >> duration_bits;
    const Flags these = RebindMask(df, eases == Set(du, ease));
    StoreU(IfThenElse(these, eased(df, static_cast<Ease>(ease), plain), LoadU(df, fractions)), df, fractions);
    pending &= ~to_word(df, these);
  }
}

template <Channel channel>
HWY_INLINE Floats step_channel(const ChannelColumns& columns, std::size_t i, std::uint32_t now, Bits& flags) {
  if (!columns.value) return Zero(df);
  Floats value = LoadU(df, columns.value + i);
  if (columns.rate) {
    const Floats next = value + LoadU(df, columns.rate + i);
    value = IfThenElse(any_of(flags, actor_flag::set(channel)),
                       channel == Channel::direction ? wrap_degrees(df, next) : next, value);
    StoreU(value, df, columns.value + i);
  }
  const Flags changing = any_of(flags, actor_flag::changing(channel));
  if (!columns.timing || AllFalse(df, changing)) return value;
  const Bits timing = LoadU(du, columns.timing + i);
  const Floats duration = ConvertTo(df, BitCast(di, And(timing, Set(du, duration_mask))));
  const Floats elapsed = ConvertTo(df, BitCast(di, Set(du, now) - LoadU(du, columns.start + i)));
  Floats fraction = elapsed / most(duration, splat(1));
  if (const Word curved = to_word(df, And(changing, any_of(timing, ~duration_mask))); HWY_UNLIKELY(curved != 0)) {
    std::array<float, lanes> fractions;
    StoreU(fraction, df, fractions.data());
    ease_lanes(columns.timing + i, curved, fractions.data());
    fraction = LoadU(df, fractions.data());
  }
  const Floats from = LoadU(df, columns.from + i), to = LoadU(df, columns.to + i);
  const Flags over = elapsed >= duration;
  value = IfThenElse(changing, IfThenElse(over, to, from + (to - from) * fraction), value);
  StoreU(value, df, columns.value + i);
  flags = AndNot(IfThenElseZero(RebindMask(du, over), Set(du, actor_flag::changing(channel))), flags);
  return value;
}

HWY_INLINE void write_velocities(const MotionJob& job, std::size_t i, Flags moving, const Vectors& velocity) {
  // Bullets that were fired together mostly lie side by side in their pool too.
  const std::uint32_t first = job.bodies[i];
  const Flags in_line = RebindMask(df, LoadU(du, job.bodies + i) == counting_from(first));
  if (first + lanes <= job.bullet_slots && AllFalse(df, AndNot(in_line, moving))) {
    float *const x = job.velocities.x[bullet_pool] + first, *const y = job.velocities.y[bullet_pool] + first;
    StoreU(IfThenElse(moving, velocity.x, LoadU(df, x)), df, x);
    StoreU(IfThenElse(moving, velocity.y, LoadU(df, y)), df, y);
    return;
  }
  std::array<float, lanes> x, y;
  StoreU(velocity.x, df, x.data());
  StoreU(velocity.y, df, y.data());
  for_each_slot(0, to_word(df, moving), [&](Slot lane) {
    const std::uint32_t body = job.bodies[i + lane];
    job.velocities.set(body, {x[lane], y[lane]});
    if (pool_of(body) == laser_pool)
      job.laser_rotations[slot_of(body)] = job.channels[Channel::direction].value[i + lane];
  });
}

Actor* step_lanes(const MotionJob& shared, Actor* done) {
  const MotionJob job = shared;  // a copy that no store can alias
  for (std::size_t i = 0; i < job.count; i += lanes) {
    Bits flags = LoadU(du, job.flags + i);
    if (const Flags moving = any_of(flags, actor_flag::moving); !AllFalse(df, moving)) {
      const Floats angle = step_channel<Channel::direction>(job.channels[Channel::direction], i, job.now, flags);
      const Floats pace = step_channel<speed>(job.channels[speed], i, job.now, flags);
      const Floats arm = step_channel<offset>(job.channels[offset], i, job.now, flags);
      const Floats x = step_channel<drift_x>(job.channels[drift_x], i, job.now, flags);
      const Floats y = step_channel<drift_y>(job.channels[drift_y], i, job.now, flags);
      const Floats free = IfThenElse(any_of(flags, actor_flag::unseen), pace, at_least(pace, crawl));
      const Floats reach = IfThenElse(any_of(flags, actor_flag::riding), arm, free);
      write_velocities(job, i, And(moving, none_of(flags, actor_flag::thread)),
                       plus(times(heading(angle), reach), {x, y}));
    }
    const Flags needed = any_of(flags, actor_flag::waiting | actor_flag::carrying);
    flags = AndNot(Set(du, actor_flag::stale | actor_flag::carrying), flags);
    StoreU(flags, du, job.flags + i);
    const Flags emitter = And(any_of(flags, actor_flag::unseen), none_of(flags, actor_flag::thread));
    const Flags idle = Or(none_of(flags, actor_flag::busy), emitter);
    done = list_lanes(i, AndNot(needed, And(idle, any_of(flags, ~0U))), done);
  }
  return done;
}

void angles_of_lanes(std::size_t count, float* x, const float* y) {
  for (std::size_t i = 0; i < count; i += lanes) StoreU(arctangent(df, LoadU(df, x + i), LoadU(df, y + i)), df, x + i);
}

void sines_of_lanes(std::size_t count, float* angles) {
  for (std::size_t i = 0; i < count; i += lanes) StoreU(sine(df, LoadU(df, angles + i)), df, angles + i);
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(keep_nonzero);
HWY_EXPORT(join_flags);
HWY_EXPORT(list_flagged);
HWY_EXPORT(list_due);
HWY_EXPORT(step_lanes);
HWY_EXPORT(angles_of_lanes);
HWY_EXPORT(sines_of_lanes);

namespace pattern_engine {
namespace {

// `write` is given room for all actors, and returns the end of what it wrote.
template <class Write>
Scratch<Actor> listed(const Actors& actors, const Write& write) {
  Scratch<Actor> list(actors.count() + vector_slack);
  list.shrink(write(list.data()) - list.data());
  return list;
}

}  // namespace

void narrow_to_nonzero(const std::uint32_t* values, std::span<Word> slots) {
  HWY_DYNAMIC_DISPATCH(keep_nonzero)(values, slots);
}

std::uint32_t flags_of_any(Actors& actors) { return HWY_DYNAMIC_DISPATCH(join_flags)(actors.flags(), actors.count()); }

Scratch<Actor> actors_with(Actors& actors, std::uint32_t any_of_flags) {
  return listed(actors, [&](Actor* out) {
    return HWY_DYNAMIC_DISPATCH(list_flagged)(actors.flags(), actors.count(), any_of_flags, out);
  });
}

Scratch<Actor> actors_due(Actors& actors, std::uint32_t now, Actor first) {
  const std::uint32_t* const wakes = actors.column(actor_column::wake);
  return listed(actors, [&](Actor* out) {
    return HWY_DYNAMIC_DISPATCH(list_due)(actors.flags(), wakes, first, actors.count(), now, out);
  });
}

Scratch<Actor> step_channels(Actors& actors, std::uint32_t present, std::uint32_t now) {
  MotionJob job{.flags = actors.flags(), .bodies = actors.bodies(), .count = actors.count(), .now = now};
  if (present & actor_flag::moving) {
    job.velocities = actors.edit_velocities();
    job.laser_rotations = actors.pool(laser_pool).edit_column<Rotation>({});
    job.bullet_slots = actors.pool(bullet_pool).slots();
    for (std::size_t c = 0; c < channel_count; ++c) {
      using namespace actor_column;
      ChannelColumns& columns = job.channels[c];
      const bool used = c <= speed || (present & (actor_flag::set(c) | actor_flag::changing(c))) != 0;
      columns.value = used ? actors.column<float>(of(c)) : actors.column_if_used<float>(of(c));
      if (present & actor_flag::set(c)) columns.rate = actors.column<float>(of_setting(c));
      if (!(present & actor_flag::changing(c))) continue;
      columns.from = actors.column<float>(of(c, from));
      columns.to = actors.column<float>(of(c, to));
      columns.start = actors.column(of(c, start));
      columns.timing = actors.column(of(c, timing));
    }
  }
  return listed(actors, [&](Actor* out) { return HWY_DYNAMIC_DISPATCH(step_lanes)(job, out); });
}

void take_angles(std::size_t count, float* x, const float* y) { HWY_DYNAMIC_DISPATCH(angles_of_lanes)(count, x, y); }
void take_sines(std::size_t count, float* angles) { HWY_DYNAMIC_DISPATCH(sines_of_lanes)(count, angles); }

}  // namespace pattern_engine
}  // namespace salvo
#endif
