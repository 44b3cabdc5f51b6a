#pragma once

#include <algorithm>
#include <salvo/core/math.hpp>
#include <string_view>

namespace salvo::viewer {

// A runner that the keys drive. It shows how a game's state picks a clip.
struct Character {
  static constexpr float run_speed = 110, jump_speed = 210, gravity = 640;

  vec2 position{0};  // of its feet, from the middle of the ground
  float fall_speed = 0;
  float run = 0;  // -1, 0 or 1
  bool faces_left = false;

  bool on_ground() const { return position.y == 0 && fall_speed == 0; }
  std::string_view state() const { return !on_ground() ? "jump" : run != 0 ? "run" : "idle"; }

  void jump() {
    if (on_ground()) fall_speed = -jump_speed;
  }

  void move(float seconds, float reach) {
    if (run != 0) faces_left = run < 0;
    position.x = std::clamp(position.x + run * run_speed * seconds, -reach, reach);
    if (on_ground()) return;
    position.y = std::min(position.y + fall_speed * seconds, 0.0F);
    fall_speed = position.y == 0 && fall_speed > 0 ? 0 : fall_speed + gravity * seconds;
  }
};

}  // namespace salvo::viewer
