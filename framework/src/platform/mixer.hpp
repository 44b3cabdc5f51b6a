#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <salvo/sim/cues.hpp>
#include <span>
#include <vector>

#include "assets/samples.hpp"

namespace salvo {

// Plays sounds through OpenAL. Nothing here waits for the device or queues for it, and a limiter stops clipping.
class Mixer {
 public:
  static constexpr int most_voices = 32;  // past either limit, the oldest voice gives way
  static constexpr int most_of_one_sound = 4;
  static constexpr int loopback_rate = 48'000;

  enum class Output { speakers, loopback };
  using Sound = unsigned;

  explicit Mixer(Output output);  // an Error when the device does not open
  ~Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;

  bool connected() const;  // false for good once the device has gone

  Sound add(const Samples& samples);
  void play(Sound sound, const SoundOptions& options = {});
  void loop_music(std::optional<Sound> music);   // asking for the one that plays does not restart it
  void set_volumes(float effects, float music);  // 0 to 1

  // With the loopback output: mixes the next frames, as left and right in turn.
  void render(std::span<float> values);

 private:
  struct Device;
  struct Buffers {
    unsigned whole = 0, mono = 0;  // the same for a mono sound
  };
  struct Voice {
    unsigned source = 0;
    Sound sound = 0;
    float volume = 0;
    std::uint64_t order = 0;  // when it began; 0 is idle
  };

  Voice& voice_for(Sound sound);

  std::unique_ptr<Device> device_;
  std::vector<Buffers> sounds_;
  std::array<Voice, most_voices> voices_;
  std::uint64_t played_ = 0;
  unsigned music_source_ = 0;
  std::optional<Sound> music_;
  float effects_volume_ = 1;
};

}  // namespace salvo
