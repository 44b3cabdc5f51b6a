// Volleys as settings, for any pool. A game keeps a Patterns in its settings, calls fire() for each volley, and calls
// run_patterns() on the pool once a tick. For patterns with timing of their own, see barrage.hpp.
#pragma once

#include <optional>
#include <salvo/sim/selection.hpp>
#include <string>
#include <vector>

namespace salvo {

// A pool needs each of these only if a pattern fired into it uses the feature. Radius is filled in if it is there.
struct Script : Column<std::uint32_t> {};  // changes and splitting: what happens next, and when
struct Acceleration : Column<float> {};
struct Curve : Column<float> {};

enum class Spread { ring, fan, spray };
constexpr std::array<std::string_view, 3> enum_names(Spread) { return {"ring", "fan", "spray"}; }

// Something that happens to a bullet in flight.
struct BulletChange {
  float after = 1;
  std::optional<float> speed;
  bool aim = false;
  float turn = 0;
  std::optional<float> acceleration;
  std::optional<float> curve;

  void fields(auto& f) {
    f("after", after, {.min = 0, .max = 3600, .help = "seconds since the shot or the last change"});
    f("speed", speed, {.min = 0, .max = 1e5, .help = "new speed; unchanged if left out"});
    f("aim", aim, {.help = "head for the target"});
    f("turn", turn, {.min = -360, .max = 360, .help = "degrees to turn at once, after aiming"});
    f("acceleration", acceleration, {.min = -1e5, .max = 1e5, .help = "from now on; unchanged if left out"});
    f("curve", curve, {.min = -3600, .max = 3600, .help = "from now on; unchanged if left out"});
  }
};

struct Pattern {
  std::string name;
  Spread shape = Spread::ring;
  int count = 1;
  float arc = 0;
  float angle = 0;
  bool aimed = false;
  float spin = 0;
  Range speed = 100;
  int layers = 1;
  float offset = 0;
  float acceleration = 0;
  float curve = 0;
  float life = 60;
  float radius = 3;
  std::string clip;
  int kind = 0;
  std::vector<BulletChange> changes;
  std::string split;
  float split_after = 1;

  void fields(auto& f) {
    f("name", name);
    f("shape", shape, {.help = "ring: evenly all round; fan: evenly over the arc; spray: at random over the arc"});
    f("count", count, {.min = 0, .max = 1e6, .help = "bullets in each layer"});
    f("arc", arc, {.min = 0, .max = 360, .help = "degrees that a fan or a spray covers"});
    f("angle", angle, {.min = -360, .max = 360, .help = "degrees clockwise from the shot's direction"});
    f("aimed", aimed, {.help = "the shot's direction is towards the target"});
    f("spin", spin, {.min = -360, .max = 360, .help = "degrees added with each volley, which makes a spiral"});
    f("speed", speed, {.min = 0, .max = 1e5, .help = "from the first layer to the last; at random in a spray"});
    f("layers", layers, {.min = 1, .max = 1000, .help = "copies at different speeds"});
    f("offset", offset, {.min = 0, .max = 1e4, .help = "pixels from the origin at which bullets appear"});
    f("acceleration", acceleration,
      {.min = -1e5, .max = 1e5, .help = "along its way; below 0 it stops and comes back"});
    f("curve", curve, {.min = -3600, .max = 3600, .help = "degrees a second"});
    f("life", life, {.min = 0, .max = 3600, .help = "seconds"});
    f("radius", radius, {.min = 0, .max = 1e4, .help = "of the hit circle"});
    f("clip", clip, {.help = "the bullet's picture", .clip = true});
    f("kind", kind, {.min = 0, .max = 65535, .help = "for the game's own use"});
    f("changes", changes);
    f("split", split, {.help = "a pattern that each bullet bursts into, along its own direction"});
    f("split_after", split_after, {.min = 0, .max = 3600, .help = "seconds since the shot or the last change"});
  }
};

struct Patterns {
  static constexpr double most_bullets = 1e7;             // from one volley, with all that it splits into
  static constexpr std::size_t most_instructions = 4095;  // patterns and changes together

  std::vector<Pattern> list;

  void check() const;  // refuses repeated names, unknown or endless splitting, and anything past the limits
  void fields(auto& f) { f("list", list); }
};

struct Shot {
  vec2 origin{0};
  vec2 target{0};   // for an aimed pattern
  float angle = 0;  // the direction of any other
  int volley = 0;   // how many this gun has fired before, for a pattern with spin
  float age = 0;    // seconds since it was due, from Due or Sequence: its bullets start that far along their way
};

namespace detail {
Mask fire(PoolBase& pool, const Patterns& patterns, std::string_view name, std::span<const Shot> shots, Random& random);
}

// One volley of the named pattern for each shot, as one spawn. Returns the new bullets.
template <class P>
Selection<P> fire(P& pool, const Patterns& patterns, std::string_view name, std::span<const Shot> shots,
                  Random& random) {
  return {pool, detail::fire(detail::internals(pool), patterns, name, shots, random)};
}
template <class P>
Selection<P> fire(P& pool, const Patterns& patterns, std::string_view name, const Shot& shot, Random& random) {
  return fire(pool, patterns, name, std::span(&shot, 1), random);
}

// Accelerates, curves, changes and splits the pool's bullets. A bullet that splits is killed. Each does what its
// pattern said when it was fired. With several lists on one pool, call it for each.
void run_patterns(AnyPool& pool, const Patterns& patterns, vec2 target, Random& random);

}  // namespace salvo
