#include "measure/runner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "measure/picture_check.hpp"
#include "measure/statistics.hpp"

namespace salvo::bench {
namespace {

constexpr int warm_up_frames = 3;
constexpr double warm_up_ms = 200;      // for a GPU to leave its idle clock
constexpr double turn_warm_up_ms = 20;  // for the caches, after another renderer's turn
constexpr int most_redraws = 500;
constexpr double most_choosing_ms = 10'000;
constexpr int most_turns = 8;
constexpr double automatic_ms = 2000;  // for each renderer
constexpr int least_automatic_frames = 10, most_automatic_frames = 1000;
constexpr int ramp_frames = 9;
constexpr int least_pipelined_frames = 10;  // the last frame overlaps nothing, which then costs under a tenth

class Turn {
 public:
  explicit Turn(Contestant& contestant) : contestant_(contestant) { contestant_.begin_turn(); }
  ~Turn() { contestant_.end_turn(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  Contestant& contestant_;
};

// A contestant that is warmed up, and its run so far.
class Entry {
 public:
  Entry(const Job& job, const std::string& renderer, double redraw_ms, Venue& venue)
      : venue_(&venue), contestant_(venue.contestant(job, renderer)), run_{job, renderer, contestant_->gl_renderer()} {
    for (int tick = 0; tick < contestant_->settling_ticks(); ++tick) {
      report("settling");
      contestant_->tick();
    }
    const Turn turn(*contestant_);
    double tick_ms = 0;
    for (int frame = 0; frame < warm_up_frames; ++frame) {
      report("warming up");
      const FrameTime time = next_frame();
      expected_ms_ = time.total_ms();
      tick_ms = time.stage_ms.front();
    }
    if (driver_kind(run_.gl_renderer) == DriverKind::hardware) redraw_for(redraw_ms);
    for (double spent_ms = 0; contestant_->choosing() && spent_ms < most_choosing_ms; spent_ms += expected_ms_) {
      report("choosing how to draw");
      expected_ms_ = tick_ms + contestant_->draw().total_ms();
    }
  }

  double expected_ms() const { return expected_ms_; }
  Run& run() { return run_; }

  void take_turn(int frames, int total) {
    const Turn turn(*contestant_);
    const Probe probe = venue_->probe();
    redraw_for(turn_warm_up_ms);
    const double used_before_ms = venue_->processor_ms();
    double spent_ms = 0;
    for (int frame = 0; frame < frames; ++frame) {
      report(fmt::format("frame {} of {}", run_.frames.size() + 1, total));
      spent_ms += run_.frames.emplace_back(next_frame()).total_ms();
    }
    run_.stretches.push_back({frames, (venue_->processor_ms() - used_before_ms) / spent_ms, probe});
  }

  Outcome conclude(bool validate) {
    Outcome outcome{run_};
    outcome.run.counts = contestant_->counts();
    {
      const Turn turn(*contestant_);
      contestant_->draw();  // renderers may share a target
      outcome.picture = contestant_->picture();
    }
    if (validate) check(outcome);
    outcome.run.pipelined_fps = pipelined_fps();
    return outcome;
  }

 private:
  void report(std::string_view activity) const {
    venue_->progress(fmt::format("{} at {}: {}", run_.renderer, run_.job.count, activity));
  }

  FrameTime next_frame() {
    const double tick_ms = contestant_->tick();
    FrameTime time = contestant_->draw();
    time.stage_ms.front() = tick_ms;
    return time;
  }

  // As in a game, the CPU starts on the next frame while the GPU draws this one.
  double pipelined_fps() {
    const auto counted = static_cast<int>(run_.frames.size());
    const int frames = std::min(counted, std::max(counted / 3, least_pipelined_frames));
    const Turn turn(*contestant_);
    redraw_for(driver_kind(run_.gl_renderer) == DriverKind::hardware ? warm_up_ms : turn_warm_up_ms);
    double spent_ms = 0;
    for (int frame = 0; frame < frames; ++frame) {
      report("overlapping frames");
      spent_ms += contestant_->tick();
      spent_ms += contestant_->send();
    }
    return 1000 * frames / (spent_ms + contestant_->wait());
  }

  // The scene stands still meanwhile, so that every renderer's counted frames are the same ones.
  void redraw_for(double ms) {
    double spent_ms = expected_ms_;
    for (int frame = 0; frame < most_redraws && spent_ms < ms; ++frame) spent_ms += contestant_->draw().total_ms();
  }

  void check(Outcome& outcome) {
    Run& run = outcome.run;
    const auto pulse = [&] { report("checking the picture"); };
    Difference difference =
        check_picture(outcome.picture, [&](vec2 nudge) { return contestant_->reference(nudge, pulse); });
    if (difference.acceptable) {
      run.problem = contestant_->fault();
    } else {
      run.problem = fmt::format("{:.3g}% of its pixels are wrong, and the mean error is {:.3g} of 255",
                                100 * difference.wrong_share, difference.mean_levels);
      outcome.difference = std::move(difference.image);
    }
    run.valid = run.problem.empty();
  }

  Venue* venue_;
  std::unique_ptr<Contestant> contestant_;
  Run run_;
  double expected_ms_ = 0;
};

Job with_count(Job job, int count) {
  job.count = count;
  return job;
}

// Each count gets a fresh scene and its own warm-up, so no frame that pays for a change of count is counted.
std::vector<Limit> find_limits(const Job& job, std::span<const std::string> renderers, double fps, Venue& venue) {
  std::vector<Ramp> ramps(renderers.size(), Ramp(fps, venue.least_count(job), venue.most_count(job)));
  while (std::ranges::any_of(ramps, [](const Ramp& ramp) { return ramp.next().has_value(); })) {
    for (std::size_t index = 0; index < ramps.size(); ++index) {
      const std::optional<int> count = ramps[index].next();
      if (!count) continue;
      Entry entry(with_count(job, *count), renderers[index], 0, venue);
      entry.take_turn(ramp_frames, ramp_frames);
      ramps[index].record(median(entry.run().frame_ms()));
    }
  }
  std::vector<Limit> limits(ramps.size());
  std::ranges::transform(ramps, limits.begin(), &Ramp::limit);
  return limits;
}

int automatic_frames(std::span<const Entry> entries) {
  double round_ms = 0;
  for (const Entry& entry : entries) round_ms += entry.expected_ms();
  const double frames = automatic_ms * static_cast<double>(entries.size()) / round_ms;
  return static_cast<int>(std::clamp<double>(frames, least_automatic_frames, most_automatic_frames));
}

// The first to go changes with each round, so that a machine that drifts favours nobody.
void take_turns(std::span<Entry> entries, int frames) {
  const int rounds = std::min(frames, most_turns);
  for (int round = 0; round < rounds; ++round) {
    const int share = frames * (round + 1) / rounds - frames * round / rounds;
    for (std::size_t place = 0; place < entries.size(); ++place) {
      entries[(place + round) % entries.size()].take_turn(share, frames);
    }
  }
}

}  // namespace

std::vector<Outcome> measure(const Job& job, std::span<const std::string> renderers, const Method& method,
                             Venue& venue) {
  std::vector<Limit> limits;
  if (method.ramp_fps) limits = find_limits(job, renderers, *method.ramp_fps, venue);

  std::vector<Entry> entries;
  for (std::size_t index = 0; index < renderers.size(); ++index) {
    const int count = limits.empty() ? job.count : std::max(limits[index].count, venue.least_count(job));
    entries.emplace_back(with_count(job, count), renderers[index], warm_up_ms, venue);
    if (!limits.empty()) entries.back().run().limit = limits[index];
  }
  take_turns(entries, method.frames.value_or(automatic_frames(entries)));

  std::vector<Outcome> outcomes;
  outcomes.reserve(entries.size());
  for (Entry& entry : entries) outcomes.push_back(entry.conclude(method.validate));
  return outcomes;
}

}  // namespace salvo::bench
