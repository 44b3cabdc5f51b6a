// Flappy: keep a bird in the air and steer it through the gaps. Positions are top-left corners.
#pragma once

#include <salvo/runtime/rules.hpp>
#include <vector>

namespace flappy {

inline constexpr salvo::vec2 field{480, 640};
inline constexpr float ground = field.y - 96;
inline constexpr salvo::vec2 bird_size{40, 30};
inline constexpr float bird_x = 120;
inline constexpr float pipe_width = 72;

struct Settings {
  float gravity = 1000;
  float flap_speed = 300;
  float spacing = 250;
  salvo::Range speed{140, 200};
  salvo::Range gap{120, 170};
  int ramp = 50;
  std::vector<int> medals{10, 20, 30, 50};
  bool lively = true;

  void fields(auto& f) {
    f("gravity", gravity, {.min = 100, .max = 5000, .help = "pixels per second, each second"});
    f("flap_speed", flap_speed, {.min = 50, .max = 1000, .help = "upward, in pixels per second"});
    f("spacing", spacing, {.min = 160, .max = 1000, .help = "pixels from one pair of pipes to the next"});
    f("speed", speed, {.min = 10, .max = 1000, .help = "pixels per second, at first and at the hardest"});
    f("gap", gap, {.min = 60, .max = 400, .help = "pixels between two pipes, at the hardest and at first"});
    f("ramp", ramp, {.min = 1, .max = 10'000, .help = "pairs of pipes until the game is at its hardest"});
    f("medals", medals, {.min = 1, .max = 1e6, .help = "scores for bronze, silver, gold and platinum"});
    f("lively", lively, {.help = "the bird tilts and the scenery moves in depth"});
  }
  void check() const;
};

struct Bird {
  salvo::Smooth<float> y = 180.0F;
  float vy = -10;
  salvo::Animation puff;  // of air, from the last flap

  void fields(auto& f) {
    f("y", y);
    f("vy", vy);
    f("puff", puff);
  }
};

// A pair of pipes, with a gap from `top` to `bottom`.
struct Pipes {
  float x = 0, top = 0, bottom = 0;
  bool passed = false;

  void fields(auto& f) {
    f("x", x);
    f("top", top);
    f("bottom", bottom);
    f("passed", passed);
  }
};

struct Flappy {
  using Settings = flappy::Settings;

  Bird bird;
  std::vector<Pipes> pipes;  // from left to right
  int pipes_made = 0;
  salvo::Smooth<double> distance;
  std::uint32_t scored_at = 0;

  void fields(auto& f) {
    f("bird", bird);
    f("pipes", pipes);
    f("pipes_made", pipes_made);
    f("distance", distance);
    f("scored_at", scored_at);
  }

  void tick(salvo::Tick& t, const Settings& s);
  void autoplay(salvo::Controls& controls, const Settings& s) const;

 private:
  void fly(salvo::Tick& t, const Settings& s);
  void add_pipes(salvo::Tick& t, const Settings& s);
  void pass_pipes(salvo::Tick& t, const Settings& s);
};

salvo::Rules rules();

}  // namespace flappy
