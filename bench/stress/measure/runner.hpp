// The method of measuring: warm-up, turns, the ramp and the check. It reads no clock and calls no OpenGL itself.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "measure/contestant.hpp"

namespace salvo::bench {

struct Method {
  std::optional<int> frames;       // by default, as many as take a few seconds
  std::optional<double> ramp_fps;  // when set, the job's count gives way to the largest that holds this rate
  bool validate = true;
};

// All that a measurement needs from outside.
class Venue {
 public:
  virtual ~Venue() = default;

  virtual std::unique_ptr<Contestant> contestant(const Job& job, const std::string& renderer) = 0;
  virtual int least_count(const Job& job) const = 0;
  virtual int most_count(const Job& job) const = 0;
  virtual Probe probe() = 0;
  virtual double processor_ms() = 0;                       // that the process has used so far
  virtual void progress(const std::string& activity) = 0;  // called between frames; it may throw, to stop
};

struct Outcome {
  Run run;
  Image picture;     // the last frame
  Image difference;  // empty unless the picture is wrong
};

// An outcome for each renderer, in order.
std::vector<Outcome> measure(const Job& job, std::span<const std::string> renderers, const Method& method,
                             Venue& venue);

}  // namespace salvo::bench
