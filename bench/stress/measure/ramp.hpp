#pragma once

#include <optional>
#include <vector>

namespace salvo::bench {

struct RampPoint {
  int count;
  double median_ms;
};

// The largest count whose median frame keeps a frame rate.
struct Limit {
  double fps = 0;
  int count = 0;                  // 0 when the scene's smallest count is too slow
  int low = 0, high = 0;          // the 95% interval
  bool capped = false;            // the scene's largest count is fast enough
  std::vector<RampPoint> points;  // in the order measured
};

// The search for a Limit. It only names counts and is told their times, so that several can take turns.
class Ramp {
 public:
  Ramp(double fps, int least, int most);

  std::optional<int> next() const;  // the count to measure, until the search is over
  void record(double median_ms);    // the time at next()
  const Limit& limit() const { return limit_; }

 private:
  void climb();
  void plan_sweep(double center);
  void fit_sweep();
  void settle_for_measured_counts();
  int allowed(double count) const;

  double budget_ms_;
  int least_, most_;
  int sweeps_ = 0;
  std::vector<int> planned_;  // taken from the back
  Limit limit_;
};

}  // namespace salvo::bench
