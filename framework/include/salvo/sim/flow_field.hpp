// Routes through Walls, from everywhere to the nearest of some targets, for any number of followers.
#pragma once

#include <memory>
#include <salvo/detail/amount.hpp>
#include <salvo/sim/selection.hpp>
#include <salvo/sim/walls.hpp>

namespace salvo {

class FlowRoutes;

// Keep it in the game's fields. Only its targets and its radius are state. The routes are worked out when they are
// asked for, only as far from the targets as they are asked for, and kept until a target changes cell or the walls
// change. It takes walls of 1 to 2^24 cells.
class FlowField {
 public:
  // `radius` is half the width of its widest follower, under 8 cells: routes avoid gaps that such a one cannot pass.
  explicit FlowField(float radius = 0) : radius_(radius) {}

  void set_target(vec2 target) { targets_.assign(1, target); }
  void set_targets(std::span<const vec2> targets) { targets_.assign(targets.begin(), targets.end()); }
  void set_radius(float radius) { radius_ = radius; }
  std::span<const vec2> targets() const { return targets_; }
  float radius() const { return radius_; }

  // The cost of the cheapest route, or `forever` if there is none. A step out of a cell costs that cell's cost. A
  // diagonal one costs 1.4 times the most of that cell and the two beside the step, which must be open.
  float distance(const Walls& walls, vec2 from) const;
  vec2 direction(const Walls& walls, vec2 from) const;  // in which follow() would go: a unit vector, or zero

  void fields(auto& f) {
    f("targets", targets_);
    f("radius", radius_);
    f.ignore(cache_);
  }

 private:
  friend class FlowRoutes;
  // A copy starts empty.
  struct Cache {
    Cache() = default;
    Cache(const Cache& /*other*/) {}
    Cache& operator=(const Cache& other) {
      if (this != &other) routes.reset();
      return *this;
    }
    std::shared_ptr<FlowRoutes> routes;
  };

  std::vector<vec2> targets_;
  float radius_;
  mutable Cache cache_;
};

// Replaces the velocity: each heads along its route, at any angle, and stops on the target. One with no route stands
// still. Beyond a distance of 32, routes lead to a place a few cells from the target, so that its every step need not
// change them. Call slide() afterwards.
void follow(const Group& group, const Walls& walls, const FlowField& field, Amount speed);

}  // namespace salvo
