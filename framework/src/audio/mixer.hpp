#pragma once

#include <list>

#include "audio/voice.hpp"

namespace salvo {

// The game's effects pause and stop with it. The menus' play on, and neither takes the other's voices.
enum class SoundBus { game, menu, music };

// Decides which voices play, and how loudly. It has no thread and no clock of its own. Every call, and its
// destruction, needs the device to be in use.
class Mixer {
 public:
  static constexpr int most_voices = 32;  // of one bus, not counting those that are fading out
  static constexpr int most_of_one_sound = 4;
  static constexpr float usual_music_fade = 0.3F;  // seconds

  explicit Mixer(int device_rate) : cache_(device_rate) {}

  // Files are known by their addresses, and must outlive the mixer. One that cannot be played is an Error.
  void play(const SoundFile& file, SoundBus bus, const SoundOptions& options);
  void loop_music(const SoundFile* file, const MusicOptions& options);  // null is silence
  void set_volumes(float effects, float music);                         // 0 to 1
  void pause_game(bool paused);                                         // the effects that are playing now
  void stop(SoundBus bus);

  void update(float seconds);
  bool fading() const;  // then it wants an update every few milliseconds; otherwise, a few times a second
  bool silent() const { return playing_.empty(); }

 private:
  struct Playing {
    Playing(const SoundFile& from, SoundBus on, VoiceInput input, const SoundOptions& options, float fade_in = 0)
        : file(&from), bus(on), voice(std::move(input), options, fade_in) {}
    const SoundFile* file;
    SoundBus bus;
    Voice voice;
  };
  struct Volume {
    float now = 1, wanted = 1;
  };

  Volume& volume_of(SoundBus bus) { return bus == SoundBus::music ? music_ : effects_; }
  int count(SoundBus bus, const SoundFile* file = nullptr) const;
  void make_room(const SoundFile& file, SoundBus bus);

  SoundCache cache_;
  std::list<Playing> playing_;  // oldest first
  Volume effects_, music_;
};

}  // namespace salvo
