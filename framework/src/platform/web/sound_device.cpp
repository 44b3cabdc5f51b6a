// The work is done by ship/page/sound.js.
#include "platform/sound_device.hpp"

#include <salvo/core/error.hpp>

#include "platform/web/bridge.hpp"

namespace salvo {
namespace {

web::val speakers() { return web::page()["speakers"]; }
web::val page_source(unsigned id) { return speakers().call<web::val>("source", id); }

}  // namespace

struct SoundDevice::Handles {};

SoundDevice::SoundDevice(SoundOutput output) {
  if (output != SoundOutput::speakers) fail("a browser's sound goes only to its speakers");
}

SoundDevice::~SoundDevice() = default;
std::unique_lock<std::mutex> SoundDevice::use() const { return {}; }
int SoundDevice::rate() const { return speakers()["rate"].as<int>(); }
bool SoundDevice::allowed() const { return speakers().call<bool>("ready"); }
bool SoundDevice::connected() const { return true; }
void SoundDevice::render(std::span<float> /*values*/) { fail("a browser's sound goes only to its speakers"); }

SoundBuffer::SoundBuffer(const Samples& samples)
    : id_(speakers().call<unsigned>("addBuffer",
                                    emscripten::typed_memory_view(samples.values.size(), samples.values.data()),
                                    samples.channels, samples.rate)) {}

SoundBuffer::~SoundBuffer() {
  if (id_ != 0) speakers().call<void>("remove", id_);
}

SoundSource::SoundSource(float pitch, float pan, float /*highest_gain*/)
    : id_(speakers().call<unsigned>("addSource", pitch, pan)) {}

SoundSource::~SoundSource() { speakers().call<void>("remove", id_); }

void SoundSource::queue(const SoundBuffer& buffer) const {
  page_source(id_).call<void>("queue", speakers().call<web::val>("buffer", buffer.id()));
}

int SoundSource::drop_played() const { return page_source(id_).call<int>("dropPlayed"); }
void SoundSource::play() const { page_source(id_).call<void>("play"); }
void SoundSource::pause() const { page_source(id_).call<void>("pause"); }
void SoundSource::set_gain(float gain) const { page_source(id_).call<void>("setGain", gain); }
SoundSource::State SoundSource::state() const { return static_cast<State>(page_source(id_).call<int>("state")); }
int SoundSource::position() const { return page_source(id_).call<int>("position"); }

}  // namespace salvo
