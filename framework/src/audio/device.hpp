#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "assets/sound/sound_stream.hpp"

namespace salvo {

enum class SoundOutput { speakers, loopback };

// An OpenAL device and its context. Only this asks for OpenAL Soft's extensions; the rest of the module is OpenAL 1.1.
class SoundDevice {
 public:
  static constexpr int loopback_rate = 48'000;

  explicit SoundDevice(SoundOutput output);  // an Error when it does not open
  ~SoundDevice();
  SoundDevice(const SoundDevice&) = delete;
  SoundDevice& operator=(const SoundDevice&) = delete;

  // OpenAL has one current context for the whole process. Hold this while calling it.
  [[nodiscard]] std::unique_lock<std::mutex> use() const;

  int rate() const;
  bool connected() const;                // false for good once the device has gone
  void render(std::span<float> values);  // with the loopback output: mixes the next frames, as left and right in turn

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

// Samples in the device's memory.
class SoundBuffer {
 public:
  SoundBuffer() = default;
  explicit SoundBuffer(const Samples& samples);
  SoundBuffer(SoundBuffer&& other) noexcept { *this = std::move(other); }
  SoundBuffer& operator=(SoundBuffer&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~SoundBuffer();

  unsigned id() const { return id_; }  // 0 for none

 private:
  unsigned id_ = 0;
};

}  // namespace salvo
