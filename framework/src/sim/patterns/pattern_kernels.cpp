#include "sim/patterns/pattern_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/patterns/pattern_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/patterns/launch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

Mask find_due(const PoolBase& pool) {
  Mask due{Scratch<Word>(pool.alive_words().size())};
  std::ranges::fill(due.words, 0);
  for_lanes(pool, [words = due.words.data(), scripts = pool.find_column<Script>(),
                   clock = pool.clock()](const Lanes& at) HWY_ATTR {
    const Bits script = Load(du, scripts + at.first);
    const auto waiting = TestBit(Set(du, clock) - script, Set(du, 1U << (due_bits - 1)));
    const Flags idle = RebindMask(df, Or(waiting, hn::ShiftRight<due_bits>(script) == Zero(du)));
    words[at.first / word_slots] |= to_word(df, AndNot(idle, at.chosen)) << (at.first % word_slots);
  });
  return due;
}

void accelerate_lanes(PoolBase& pool) {
  for_lanes(pool,
            [velocity = Editing<Vx, Vy>(pool), gains = pool.edit_column<Acceleration>({})](const Lanes& at) HWY_ATTR {
              const Floats gain = at.get(gains);
              const Lanes changing = at.only(Abs(gain) > Zero(df));
              if (changing.none()) return;
              const Floats speed = magnitude(velocity(at));
              const Floats next = speed + gain * splat(tick_seconds);
              const Lanes reversing = changing.only(next < Zero(df));
              const Floats pace = most(Abs(next), splat(crawl));
              velocity.set(changing, resized(velocity(at), speed, IfThenElse(reversing.chosen, Neg(pace), pace)));
              if (!reversing.none()) reversing.set(gains, Neg(gain));
            });
}

void launch_all(std::size_t count, float slowest, const float* offsets, float* x, float* y, float* vx, float* vy) {
  for (std::size_t i = 0; i < count; i += lanes) {
    const Vectors way = heading(Load(df, vx + i));
    const Floats speed = at_least(Load(df, vy + i), slowest);
    Store(Load(df, x + i) + way.x * Load(df, offsets + i), df, x + i);
    Store(Load(df, y + i) + way.y * Load(df, offsets + i), df, y + i);
    Store(way.x * speed, df, vx + i);
    Store(way.y * speed, df, vy + i);
  }
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace salvo {

HWY_EXPORT(find_due);
HWY_EXPORT(accelerate_lanes);
HWY_EXPORT(launch_all);

Mask due_bullets(const PoolBase& pool) { return HWY_DYNAMIC_DISPATCH(find_due)(pool); }

void accelerate_bullets(PoolBase& pool) { HWY_DYNAMIC_DISPATCH(accelerate_lanes)(pool); }

void launch(std::size_t count, float slowest, const float* offsets, float* x, float* y, float* vx, float* vy) {
  HWY_DYNAMIC_DISPATCH(launch_all)(count, slowest, offsets, x, y, vx, vy);
}

}  // namespace salvo
#endif
