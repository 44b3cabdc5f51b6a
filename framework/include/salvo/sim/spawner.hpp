// When to spawn, and of which kind.
#pragma once

#include <salvo/core/error.hpp>
#include <salvo/core/random.hpp>
#include <salvo/detail/scratch.hpp>
#include <salvo/sim/spawn.hpp>
#include <string>
#include <vector>

namespace salvo {

// Counts out spawns, shots or steps with no drift. Ask it once a tick; the rate may change at any time.
// The first is due when one whole interval has passed.
class Spawner {
 public:
  static constexpr float highest_rate = 1e7F;

  Due due(float per_second);  // how many in this tick; it converts to int
  Due every(float seconds);   // the same, by interval; none for 0

  void fields(auto& f) { f("progress", progress_); }

 private:
  Due add(std::uint64_t step);

  std::uint64_t progress_ = 0;
};

// `count` of one kind, spread evenly over a stretch of the game. It is a setting, and needs no state.
struct Wave {
  std::string kind;
  int count = 1;
  float start = 0;
  float duration = 0;
  float period = 0;

  Due due(std::uint32_t now) const;  // how many in this tick

  void fields(auto& f) {
    f("kind", kind, {.help = "what it spawns"});
    f("count", count, {.min = 0, .max = 1e7, .help = "how many"});
    f("start", start, {.min = 0, .max = 1e6, .help = "seconds into the game"});
    f("duration", duration, {.min = 0, .max = 1e6, .help = "seconds to spread them over; 0 is one burst"});
    f("period", period, {.min = 0, .max = 1e6, .help = "seconds until it comes again; 0 is once only"});
  }
};

// Kinds are a list of a game's own settings, each with a `name` and, to be drawn at random, a `weight`.

// The index of the one with this name. An unknown name is an Error that gives the nearest.
template <class Kinds>
std::size_t index_named(const Kinds& kinds, std::string_view name, std::string_view what = "kind") {
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i].name == name) return i;
  }
  std::vector<std::string> known;
  known.reserve(kinds.size());
  for (const auto& kind : kinds) known.emplace_back(kind.name);
  throw Error(unknown_name(what, name, known));
}

// For a `check()` of settings: an Error unless share_out has something to draw.
template <class Kinds>
void check_weights(const Kinds& kinds, std::string_view what = "kind") {
  for (const auto& kind : kinds) {
    if (kind.weight > 0) return;
  }
  fail("some {} needs a weight above 0", what);
}

// Draws a kind by weight for each of `count` spawns, then calls spawn(index, Due) for each kind that came up.
template <class Kinds, class SpawnKind>
void share_out(SpawnCount wanted, Random& random, const Kinds& kinds, const SpawnKind& spawn) {
  const auto& [count, timing] = wanted;
  if (count <= 0) return;
  const Scratch<float> weights(kinds.size());
  const Scratch<int> shares(kinds.size());
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    weights[i] = static_cast<float>(kinds[i].weight);
    shares[i] = 0;
  }
  for (int i = 0; i < count; ++i) ++shares[random.weighted(weights)];
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (shares[i] == 0) continue;
    const float interval = timing.interval * static_cast<float>(count) / static_cast<float>(shares[i]);
    spawn(i, Due{shares[i], timing.first_age, interval});
  }
}

}  // namespace salvo
