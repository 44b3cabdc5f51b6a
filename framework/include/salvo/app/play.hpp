// Playing one game, as `salvo play` does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <salvo/app/playable.hpp>
#include <string>
#include <vector>

namespace salvo {

class Host;

// How a game or a replay is shown, and what is written at its end.
struct ShowOptions {
  std::optional<std::uint64_t> ticks;  // stop after this many
  bool headless = false;
  bool overlay = false;
  bool fullscreen = false;
  bool mute = false;
  std::optional<ivec2> size;
  std::string language;  // empty for the player's own
  std::filesystem::path state, screenshot, trace;
};

// The flags of `salvo play`.
struct PlayOptions {
  struct Press {
    std::uint64_t tick = 0;
    std::string action;
    std::uint64_t hold = 1;
  };
  struct Point {
    std::uint64_t tick = 0;
    vec2 position{0};
  };

  std::string preset = "default";
  std::filesystem::path config;
  std::vector<std::string> assignments;  // KEY=VALUE
  std::optional<std::uint64_t> seed;
  std::vector<Press> presses;
  std::vector<Point> points;
  bool autoplay = false;
  bool demo = false;  // starts playing at once, and keeps no score and no last replay
  bool check_state = false;
  std::filesystem::path record;
  ShowOptions show;
};

AnySettings settings_for(const Rules& rules, const PlayOptions& options);  // preset, then config, then assignments
AnySettings settings_for(const Rules& rules, const PlayOptions& options, std::string_view config_text);

void play(const Playable& game, const PlayOptions& options = {});
// In a window that is open already. Returns when the player leaves the game or closes the window.
void play(Host& host, const Playable& game, const PlayOptions& options = {});

}  // namespace salvo
