// The usual responses to a hit, given as data in place of a callback, so that all threads can apply them:
//
//   const auto hits = collide(bullets, enemies, HitResponse{.damage = column<Damage>});
//   t.score += 10 * hits.killed.size();
#pragma once

#include <salvo/detail/amount.hpp>
#include <salvo/sim/collision.hpp>

namespace salvo {

// What becomes of a shot that hits. Each gives exactly the result of the callback beside it.
enum class ShotRule {
  stop,    // target.damage(amount); shot.kill();
  pierce,  // target.damage(amount);
  // As `stop`, but nobody dies until all the hits have landed. So a shot hurts everything that it touches, and is
  // spent even on a target that others have finished: nothing depends on which shot is first.
  burst,
};

struct HitResponse {
  Amount damage = 1;  // a number, or a float column of the shots. The targets need the column Health
  ShotRule shots = ShotRule::stop;

  // What `collide` gives. The selections hold the dead as well as the living, so they can be read and spawned from.
  template <class Shots, class Targets>
  struct Result {
    Selection<Shots> shots;     // those that hit something
    Selection<Targets> hurt;    // those that were hit
    Selection<Targets> killed;  // those of them that died of it
    std::uint64_t count;        // of hits
  };
};

namespace detail {
struct HitMasks {
  Mask shots, hurt, killed;
  std::uint64_t count = 0;
};
HitMasks collide(const Group& shots, const Group& targets, const HitResponse& response, const HitOptions& options);
}  // namespace detail

// Damages the targets that the shots hit; see `collide` with a callback for which those are.
template <class Shots, class Targets>
  requires(!std::is_convertible_v<Targets, Shape>)
auto collide(Shots&& shots, Targets&& targets, const HitResponse& response, const HitOptions& options = {}) {
  auto& a = detail::pool_of(shots);
  auto& b = detail::pool_of(targets);
  using Result = HitResponse::Result<std::remove_reference_t<decltype(a)>, std::remove_reference_t<decltype(b)>>;
  detail::HitMasks masks = detail::collide(shots, targets, response, options);
  return Result{{a, std::move(masks.shots), true},
                {b, std::move(masks.hurt), true},
                {b, std::move(masks.killed), true},
                masks.count};
}

}  // namespace salvo
