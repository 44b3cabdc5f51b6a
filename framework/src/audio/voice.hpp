#pragma once

#include <deque>
#include <optional>
#include <salvo/sim/cues.hpp>

#include "audio/sound_cache.hpp"

namespace salvo {

// One sound being played, on a source of its own. It never stops or pauses while it can be heard: it fades
// out, and waits until the device has mixed that silence.
class Voice {
 public:
  static constexpr float quick_fade = 0.03F;  // seconds

  // It starts at the next update. `fade_in` is in seconds.
  Voice(VoiceInput input, const SoundOptions& options, float fade_in = 0);
  Voice(const Voice&) = delete;
  Voice& operator=(const Voice&) = delete;

  void stop(float fade_out = quick_fade);
  void set_paused(bool paused) { paused_ = paused; }
  bool update(float seconds, float gain);  // moves the fade on and feeds the stream; false once it is over

  bool started() const { return started_; }
  bool stopping() const { return stopping_; }
  bool fading() const;  // and so wants frequent updates
  float seconds() const { return input_.seconds(); }

 private:
  bool playing() const { return source_->state() == SoundSource::State::playing; }
  void queue(const Samples& samples);
  void feed();
  bool silence_was_mixed();
  float target_level() const { return stopping_ || paused_ ? 0 : 1; }

  VoiceInput input_;
  std::deque<SoundBuffer> queued_;
  std::optional<SoundSource> source_;  // after the buffers, so that it goes first
  float volume_, pitch_;
  bool as_mono_ = false;
  bool started_ = false, stopping_ = false, paused_ = false;
  float level_, fade_seconds_;
  float gain_ = -1;                  // as last told to the source
  std::optional<int> silent_since_;  // the source's position when its gain became zero
};

// Moves a level from 0 to 1 towards its target. However late an update is, the whole way takes several steps.
float fade_towards(float level, float target, float seconds, float fade_seconds);

}  // namespace salvo
