#include "assets/sound/declicker.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

constexpr std::size_t frames_compared = 256;  // on each side of a seam: enough to hold an edge of a square wave

float steepest_step(std::span<const float> values, int channel, int channels) {
  float steepest = 0;
  for (std::size_t i = channel + channels; i < values.size(); i += channels) {
    steepest = std::max(steepest, std::abs(values[i] - values[i - channels]));
  }
  return steepest;
}

}  // namespace

void Declicker::smooth(std::span<float> values, int rate, int channels) {
  if (values.empty()) return;
  const std::size_t compared = std::min(values.size(), frames_compared * channels);
  for (int index = 0; index < channels; ++index) {
    Channel& channel = channels_[index];
    const float step = channel.last - values[index];
    if (at_seam_ &&
        std::abs(step) > 1.5F * std::max(channel.steepest, steepest_step(values.first(compared), index, channels))) {
      channel.offset = step;
      channel.decay = std::abs(step) * 1000 / (milliseconds * static_cast<float>(rate));
    }
    const float steepest = steepest_step(values.last(compared), index, channels);
    channel.steepest = compared < frames_compared * channels ? std::max(channel.steepest, steepest) : steepest;
    for (std::size_t i = index; i < values.size() && channel.offset != 0; i += channels) {
      channel.offset -= std::clamp(channel.offset, -channel.decay, channel.decay);
      values[i] += channel.offset;
    }
    channel.last = values[values.size() - channels + index];
  }
  at_seam_ = false;
}

}  // namespace salvo
