// The castle and the rules of the scene `siege`, which the microbenchmark of that name plays too.
#pragma once

#include <salvo/sim/flow_field.hpp>
#include <salvo/sim/pool.hpp>

namespace salvo::bench {

// Rooms of 16 x 16 cells with doors, pillars and mud, round a courtyard in which the target walks in a circle.
// Monsters, speeds and distances are those of the workload `crowd`, times `scale`.
struct Castle {
  static constexpr float speed = 80, spacing = 16, push = 120, radius = 6;
  static constexpr float cell = 22;  // at which 100,000 monsters on 256 x 256 cells are as dense as in `crowd`

  Castle() = default;
  Castle(int cells_across, float scaled_by, vec2 origin = vec2(0));

  vec2 open_place(Random& random) const;
  void move_target_and_doors(int tick);  // one door opens or closes every half second
  void steer(Pool<>& monsters) const;    // by the flow field, apart, and along the walls

  Walls walls;
  FlowField flow;
  float scale = 1;

  void fields(auto& f) {
    f("walls", walls);
    f("flow", flow);
    f("scale", scale);
  }
};

}  // namespace salvo::bench
