// Hits and spatial queries. Each takes a pool or a selection of one, which is how to filter it:
// `collide(bullets, enemies.of_kind(boss), ...)`. An entity's shape comes from its columns; see Radius.
// Touching counts as a hit. Whatever is not a number, or lies beyond `collision_limit`, hits nothing.
#pragma once

#include <optional>
#include <salvo/detail/collision_calls.hpp>
#include <salvo/sim/selection.hpp>
#include <vector>

namespace salvo {

inline constexpr float collision_limit = 1 << 24;  // pixels, for positions, sizes and one tick's movement

// A point, a box or a line, grown by a radius; or a slice of a circle. `collide` sweeps it from `center - moved` to
// where `velocity` takes it. If it has neither, and a Smooth<vec2> has just been set to its centre, it is swept along
// that one's glide.
struct Shape {
  vec2 center{0};
  float radius = 0;
  vec2 box{0};         // width and height
  vec2 velocity{0};    // over the coming tick
  vec2 moved{0};       // how far it has come in this tick already
  float rotation = 0;  // degrees clockwise about the centre
  float turned = 0;    // how many of those it has turned in this tick; `collide` sweeps them too
  float capsule = 0;   // the length of a line through the centre, half to each side
  float beam = 0;      // the length of a line that starts at the centre
  float arc = 360;     // below 360, it is only this many degrees of the circle, half to each side of `rotation`

  static constexpr Shape of(Rect rect) { return {.center = rect.center(), .box = rect.size()}; }
  static Shape line(vec2 from, vec2 to, float radius) {
    return {.center = from, .radius = radius, .rotation = angle_of(to - from), .beam = length(to - from)};
  }
};

// Remembers who has hit whom, so that a piercing bullet hurts each enemy once. Keep it in the game's fields.
// Queries against single shapes that share one hit each entity once between them. The pools need the column Identity.
class HitMemory {
 public:
  void fields(auto& f) { f("pairs", pairs_); }

 private:
  friend class HitGate;
  struct Pair {
    Handle first, second;
    std::uint32_t since = 0;
    std::uint32_t pools = 0;  // tells which pools the handles are of
    void fields(auto& f) {
      f("first", first);
      f("second", second);
      f("since", since);
      f("pools", pools);
    }
  };
  std::vector<Pair> pairs_;  // sorted
};

struct HitOptions {
  std::optional<float> radius;        // the first pool's entities are circles of this size, whatever their columns say
  std::optional<float> other_radius;  // the same for the second pool's
  bool swept = true;                  // look along this tick's whole movement; otherwise only at where things are
  HitMemory* memory = nullptr;        // with it, a pair that has hit does not hit again...
  float again_after = forever;        // ...for this many seconds
};

// Calls on_hit(a, b) or on_hit(a, b, time) for each pair that touches anywhere along this tick's movement: from where
// they began the tick to where advance() will take them. `time` runs from 0 to 1 over the tick. The first pool goes in
// drawing order, and each of its entities meets its hits earliest first. The dead are skipped, so killing a bullet
// stops it at its first hit. on_hit may change, kill and spawn anything, and return false to end the whole call.
// What is moved or spawned after the call has that move swept in the next tick: those hits come first, at time 0.
// A pool against itself gives each pair once.
template <class First, class Second, class OnHit>
  requires(!std::is_convertible_v<Second, Shape>)
void collide(First&& first, Second&& second, const OnHit& on_hit, const HitOptions& options = {}) {
  auto& a = detail::pool_of(first);
  auto& b = detail::pool_of(second);
  detail::collide(first, second, options, [&](std::span<const detail::HitList> lists) {
    for (const detail::HitList hits : lists) {
      for (std::size_t i = 0; i < hits.count; ++i) {
        const Entity probe(a, hits.probes[i]);
        const Entity target(b, hits.targets[i]);
        if (probe.alive() && target.alive() && !detail::report(on_hit, hits.times[i], probe, target)) return false;
      }
    }
    return true;
  });
}

// The same against one shape, such as the hero: on_hit(entity) or on_hit(entity, time), earliest first. It may return
// false to stop. For grazing, give a memory and a radius: that is then added to each entity's own shape.
template <class Entities, class OnHit>
void collide(Entities&& entities, const Shape& shape, const OnHit& on_hit, const HitOptions& options = {}) {
  auto& pool = detail::pool_of(entities);
  detail::collide(entities, shape, options,
                  [&](Slot i, float time) { return detail::report(on_hit, time, Entity(pool, i)); });
}

// A laser: on_hit(entity) or on_hit(entity, fraction of the way) for all that a beam of this radius touches where they
// are now, nearest first. It may return false to stop.
template <class Entities, class OnHit>
void cast(Entities&& entities, vec2 from, vec2 to, float radius, const OnHit& on_hit, const HitOptions& options = {}) {
  auto& pool = detail::pool_of(entities);
  detail::cast(entities, from, to, radius, options,
               [&](Slot i, float fraction) { return detail::report(on_hit, fraction, Entity(pool, i)); });
}

// Those whose shape overlaps this one now.
template <class Entities>
auto within(Entities&& entities, const Shape& shape) {
  return Selection(detail::pool_of(entities), detail::within(entities, shape));
}
template <class Entities>
auto within(Entities&& entities, vec2 center, float radius) {
  return within(entities, Shape{center, radius});
}

// The `count` whose centres are nearest to the point and within range, in drawing order. Ties go to the first drawn.
template <class Entities>
auto nearest_few(Entities&& entities, vec2 point, std::size_t count, float range = forever) {
  return Selection(detail::pool_of(entities), detail::nearest(entities, point, count, range));
}
// The nearest one, as an optional entity.
template <class Entities>
auto nearest(Entities&& entities, vec2 point, float range = forever) {
  const auto found = nearest_few(entities, point, 1, range);
  return found.empty() ? std::nullopt : std::optional(*found.begin());
}

}  // namespace salvo
