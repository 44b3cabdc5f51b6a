#pragma once

#include <array>
#include <span>

namespace salvo {

// Smooths the steps at a sound's seams: its start, its end, and where a loop goes back. A step that stands out from
// the waveform on both sides is spread over a few milliseconds. A seam that fits is left exactly as it is.
class Declicker {
 public:
  static constexpr int milliseconds = 4;

  void mark_seam() { at_seam_ = true; }  // before the next values
  void smooth(std::span<float> values, int rate, int channels);

 private:
  struct Channel {
    float last = 0;
    float steepest = 0;  // the largest step between the latest values
    float offset = 0;    // added to the values, and on its way to zero
    float decay = 0;     // what the offset loses in each frame
  };

  std::array<Channel, 2> channels_;
  bool at_seam_ = true;
};

}  // namespace salvo
