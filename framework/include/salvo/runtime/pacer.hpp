#pragma once

#include <chrono>
#include <optional>

namespace salvo {

// Turns readings of a clock into fixed ticks, whatever the frame rate.
class Pacer {
 public:
  static constexpr int most_ticks = 15;  // in one frame at normal speed; a longer gap is forgotten

  struct Step {
    double seconds = 0;  // since the last reading; always above 0
    int ticks = 0;       // that are due
    float alpha = 0;     // how far the next tick has come, from 0 to 1
  };

  Step advance(std::chrono::nanoseconds now, double speed = 1);

 private:
  std::optional<std::chrono::nanoseconds> last_;
  double owed_ = 0;  // ticks
};

}  // namespace salvo
