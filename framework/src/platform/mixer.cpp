#include "platform/mixer.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <salvo/core/error.hpp>
#include <salvo/core/math.hpp>

#include "platform/quiet.hpp"

namespace salvo {
namespace {

constexpr float speaker_angle = 60;  // a source this far from the front is wholly in one speaker

// Also makes NaN the lowest value, which OpenAL would refuse.
float within(float value, float low, float high) { return std::fmin(std::fmax(value, low), high); }

bool playing(ALuint source) {
  ALint state = AL_STOPPED;
  alGetSourcei(source, AL_SOURCE_STATE, &state);
  return state == AL_PLAYING;
}

// Without a sound card, ALSA and OpenAL print a screenful. Only someone who has asked for OpenAL's log sees it.
ALCdevice* open_speakers() {
  if (std::getenv("ALSOFT_LOGLEVEL") != nullptr) return alcOpenDevice(nullptr);
  ALCdevice* device = nullptr;
  quietly([&] { device = alcOpenDevice(nullptr); });
  return device;
}

void start(ALuint source, ALuint buffer) {
  alSourceStop(source);
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
  if (buffer != 0) alSourcePlay(source);
}

ALuint make_buffer(const Samples& samples) {
  ALuint buffer = 0;
  alGetError();
  alGenBuffers(1, &buffer);
  alBufferData(buffer, samples.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.values.data(),
               static_cast<ALsizei>(std::span(samples.values).size_bytes()), samples.rate);
  if (const ALenum error = alGetError(); error != AL_NO_ERROR) fail("cannot load a sound: {}", alGetString(error));
  return buffer;
}

Samples to_mono(const Samples& stereo) {
  Samples mono{.rate = stereo.rate, .values = std::vector<std::int16_t>(stereo.values.size() / 2)};
  for (std::size_t i = 0; i < mono.values.size(); ++i) {
    mono.values[i] = static_cast<std::int16_t>((stereo.values[2 * i] + stereo.values[2 * i + 1]) / 2);
  }
  return mono;
}

}  // namespace

struct Mixer::Device {
  ALCdevice* device = nullptr;
  ALCcontext* context = nullptr;

  // OpenAL has one current context for the whole process.
  void use() const {
    if (alcGetCurrentContext() != context) alcMakeContextCurrent(context);
  }

  ~Device() {
    if (context != nullptr) {
      alcMakeContextCurrent(nullptr);
      alcDestroyContext(context);
    }
    if (device != nullptr) alcCloseDevice(device);
  }
};

Mixer::Mixer(Output output) : device_(std::make_unique<Device>()) {
  std::vector<ALCint> attributes{ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, ALC_HRTF_SOFT, ALC_FALSE};
  if (output == Output::loopback) {
    attributes.insert(attributes.end(), {ALC_FREQUENCY, loopback_rate, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                         ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT});
  }
  attributes.push_back(0);
  device_->device = output == Output::loopback ? alcLoopbackOpenDeviceSOFT(nullptr) : open_speakers();
  if (device_->device != nullptr) device_->context = alcCreateContext(device_->device, attributes.data());
  if (device_->context == nullptr) fail("no sound device could be opened");

  device_->use();
  alDistanceModel(AL_NONE);
  alGenSources(1, &music_source_);
  alSourcei(music_source_, AL_LOOPING, AL_TRUE);
  for (Voice& voice : voices_) {
    alGenSources(1, &voice.source);
    alSourcef(voice.source, AL_MAX_GAIN, 4);
  }
  if (alGetError() != AL_NO_ERROR) fail("the sound device has fewer than {} voices", most_voices + 1);
}

Mixer::~Mixer() {
  device_->use();
  alDeleteSources(1, &music_source_);
  for (const Voice& voice : voices_) alDeleteSources(1, &voice.source);
  for (const Buffers& sound : sounds_) {
    alDeleteBuffers(1, &sound.whole);
    if (sound.mono != sound.whole) alDeleteBuffers(1, &sound.mono);
  }
}

bool Mixer::connected() const {
  ALCint connected = ALC_TRUE;
  alcGetIntegerv(device_->device, ALC_CONNECTED, 1, &connected);
  return connected != ALC_FALSE;
}

Mixer::Sound Mixer::add(const Samples& samples) {
  device_->use();
  const ALuint whole = make_buffer(samples);
  sounds_.push_back({whole, samples.channels == 1 ? whole : make_buffer(to_mono(samples))});
  return static_cast<Sound>(sounds_.size() - 1);
}

Mixer::Voice& Mixer::voice_for(Sound sound) {
  Voice* oldest_alike = nullptr;
  int alike = 0;
  for (Voice& voice : voices_) {
    if (voice.order != 0 && !playing(voice.source)) voice.order = 0;
    if (voice.order == 0 || voice.sound != sound) continue;
    ++alike;
    if (oldest_alike == nullptr || voice.order < oldest_alike->order) oldest_alike = &voice;
  }
  return alike >= most_of_one_sound ? *oldest_alike : *std::ranges::min_element(voices_, {}, &Voice::order);
}

void Mixer::play(Sound sound, const SoundOptions& options) {
  device_->use();
  Voice& voice = voice_for(sound);
  voice = {voice.source, sound, within(options.volume, 0, 4), ++played_};
  const float pan = std::isnan(options.pan) ? 0 : within(options.pan, -1, 1);
  alSourceStop(voice.source);
  alSourcef(voice.source, AL_GAIN, voice.volume * effects_volume_);
  alSourcef(voice.source, AL_PITCH, within(options.pitch, 0.125F, 8));
  alSource3f(voice.source, AL_POSITION, sin_degrees(pan * speaker_angle), 0, -cos_degrees(pan * speaker_angle));
  // Each OpenAL places a stereo source in its own way, or not at all, so a panned sound plays as mono.
  start(voice.source, pan == 0 ? sounds_[sound].whole : sounds_[sound].mono);
}

void Mixer::loop_music(std::optional<Sound> music) {
  if (music == music_) return;
  music_ = music;
  device_->use();
  start(music_source_, music ? sounds_[*music].whole : 0);
}

void Mixer::set_volumes(float effects, float music) {
  device_->use();
  alSourcef(music_source_, AL_GAIN, within(music, 0, 1));
  effects_volume_ = within(effects, 0, 1);
  for (const Voice& voice : voices_) alSourcef(voice.source, AL_GAIN, voice.volume * effects_volume_);
}

void Mixer::render(std::span<float> values) {
  alcRenderSamplesSOFT(device_->device, values.data(), static_cast<ALCsizei>(values.size() / 2));
}

}  // namespace salvo
