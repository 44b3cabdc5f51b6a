#include "audio/voice.hpp"

#include <AL/al.h>

#include <algorithm>
#include <cmath>

#include <salvo/core/math.hpp>
#include <utility>

namespace salvo {
namespace {

constexpr float speaker_angle = 60;  // a source this far from the front is wholly in one speaker

// A stream is decoded two seconds ahead, a little at each update.
constexpr float buffer_seconds = 0.25F;
constexpr std::size_t buffers_ahead = 8;
constexpr int buffers_in_an_update = 2;

// Also makes NaN the lowest value, which OpenAL would refuse.
float in_range(float value, float low, float high) { return std::fmin(std::fmax(value, low), high); }

}  // namespace

float fade_towards(float level, float target, float seconds, float fade_seconds) {
  const float step = std::min(seconds / fade_seconds, 0.25F);
  return std::clamp(target, level - step, level + step);
}

Voice::Voice(VoiceInput input, const SoundOptions& options, float fade_in)
    : input_(std::move(input)),
      volume_(in_range(options.volume, 0, 4)),
      pitch_(in_range(options.pitch, 0.125F, 8)),
      level_(fade_in > 0 ? 0 : 1),
      fade_seconds_(std::fmax(fade_in, quick_fade)) {
  alGetError();
  alGenSources(1, &source_);
  if (alGetError() != AL_NO_ERROR) source_ = 0;  // the device has no voice left, and the sound is not heard
  if (source_ == 0) return;

  // Each OpenAL places a stereo source in its own way, or not at all, so a panned sound plays as mono. Placing turns a
  // mono source down towards the middle, which a stereo one is spared; that is made up for.
  const float pan = std::isnan(options.pan) ? 0 : in_range(options.pan, -1, 1);
  as_mono_ = pan != 0 && (input_.kept ? input_.kept->mono.id() != 0 : input_.first.channels == 2);
  if (as_mono_) volume_ /= cos_degrees(45 * (1 - std::abs(pan)));
  alSource3f(source_, AL_POSITION, sin_degrees(pan * speaker_angle), 0, -cos_degrees(pan * speaker_angle));
  alSourcef(source_, AL_PITCH, pitch_);
  alSourcef(source_, AL_MAX_GAIN, std::max(volume_, 1.0F));
  if (!input_.kept) return;
  alSourcei(source_, AL_BUFFER, static_cast<ALint>((as_mono_ ? input_.kept->mono : input_.kept->whole).id()));
}

Voice::~Voice() {
  if (source_ != 0) alDeleteSources(1, &source_);
}

int Voice::ask(int question) const {
  ALint answer = 0;
  alGetSourcei(source_, question, &answer);
  return answer;
}

void Voice::stop(float fade_out) {
  fade_out = std::fmax(fade_out, quick_fade);
  fade_seconds_ = stopping_ ? std::min(fade_seconds_, fade_out) : fade_out;
  stopping_ = true;
}

bool Voice::fading() const { return level_ != target_level() || (level_ == 0 && ask(AL_SOURCE_STATE) == AL_PLAYING); }

void Voice::queue(const Samples& samples) {
  if (samples.values.empty()) return;
  const ALuint buffer = (as_mono_ ? queued_.emplace_back(samples.mono()) : queued_.emplace_back(samples)).id();
  alSourceQueueBuffers(source_, 1, &buffer);
}

void Voice::feed() {
  for (int played = ask(AL_BUFFERS_PROCESSED); played > 0; --played) {
    ALuint buffer = 0;
    alSourceUnqueueBuffers(source_, 1, &buffer);
    queued_.pop_front();
  }
  queue(std::exchange(input_.first, {}));
  for (int i = 0; i < buffers_in_an_update && queued_.size() < buffers_ahead && !input_.stream->ended(); ++i) {
    queue(input_.stream->read(buffer_seconds * pitch_));
  }
}

// The device glides to a new gain as it mixes, which moves the source's position on.
bool Voice::silence_was_mixed() {
  const int position = ask(AL_SAMPLE_OFFSET);
  if (!silent_since_) silent_since_ = position;
  return position != *silent_since_;
}

bool Voice::update(float seconds, float gain) {
  if (source_ == 0) return false;
  const bool playing = ask(AL_SOURCE_STATE) == AL_PLAYING;
  if (!playing && target_level() == 0) level_ = 0;
  level_ = fade_towards(level_, target_level(), seconds, fade_seconds_);
  gain *= volume_ * sin_degrees(90 * level_);  // so that two voices that cross-fade keep the same power
  if (gain != std::exchange(gain_, gain)) alSourcef(source_, AL_GAIN, gain);

  if (level_ == 0 && target_level() == 0) {
    if (playing && !silence_was_mixed()) return true;
    if (playing && !stopping_) alSourcePause(source_);
    return !stopping_;
  }
  silent_since_.reset();
  // A source also stops when the whole process was held up for so long that its stream ran dry.
  const bool over = started_ && ask(AL_SOURCE_STATE) == AL_STOPPED;
  if (input_.stream) feed();
  if (over && queued_.empty()) return false;
  if (!playing || over) alSourcePlay(source_);
  started_ = true;
  return true;
}

}  // namespace salvo
