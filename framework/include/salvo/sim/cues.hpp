#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <salvo/sim/input.hpp>
#include <span>
#include <string>
#include <string_view>

namespace salvo {

struct SoundOptions {
  float volume = 1;
  float pitch = 1;  // 2 is an octave up
  float pan = 0;    // -1 is left, 1 right
};

struct MusicOptions {
  std::optional<float> fade;  // seconds in which the old music fades out and the new one in, up to 60; 0.3 if left out
};

// What one tick asks to be heard and felt. It is outside the state: nothing here can change a game.
class Cues {
 public:
  static constexpr std::size_t most_sounds = 32;

  struct Sound {
    std::string name;
    SoundOptions options;
  };

  struct Rumble {
    float strength = 0;  // 0 to 1
    float seconds = 0;
  };

  // A sound plays once a tick, as the loudest request for it. Different sounds past `most_sounds` are dropped.
  void sound(std::string_view name, const SoundOptions& options = {});
  // The music that loops from this tick on; "" is silence. Asking for it again does not restart it.
  void music(std::string_view name, const MusicOptions& options = {});
  void shake(float pixels) { shake_ = std::max(shake_, pixels); }
  // Shakes the gamepad of one player, counted from 0, or those of all. The strongest request of a tick counts.
  void rumble(float strength, float seconds, std::optional<int> player = {});  // 0 to 1, and up to 10 real seconds

  std::span<const Sound> sounds() const { return {sounds_.data(), count_}; }
  const std::string* music() const { return music_asked_ ? &music_ : nullptr; }
  const MusicOptions& music_options() const { return music_options_; }
  float shake() const { return shake_; }
  std::span<const Rumble, most_players> rumbles() const { return rumbles_; }  // by player
  void clear();

 private:
  std::array<Sound, most_sounds> sounds_;
  std::size_t count_ = 0;
  std::string music_;
  MusicOptions music_options_;
  bool music_asked_ = false;
  float shake_ = 0;
  std::array<Rumble, most_players> rumbles_;
};

}  // namespace salvo
