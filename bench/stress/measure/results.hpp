// What a benchmark found. Every report is written from these values alone.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <salvo/core/math.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "measure/ramp.hpp"

namespace salvo::bench {

// A scene's keys other than `count`.
using Options = std::map<std::string, double, std::less<>>;

// A scene with a value for each of its keys.
struct Job {
  std::string scene;
  int count = 0;
  Options options;
};

// "sprites:rotate=1:size=8", as -b takes it. Switches that are off are left out, but for `rotate`, which no figure
// should be quoted without.
std::string scene_text(std::string_view scene, const Options& options);

inline constexpr std::array<std::string_view, 4> stage_names{"tick", "pack", "submit", "finish"};

struct FrameTime {
  std::array<double, stage_names.size()> stage_ms{};
  std::optional<double> gpu_ms;  // by a timer query, where the renderer has one

  double total_ms() const;
};

// Counted in one frame. A peer cannot tell what its library hands to the driver.
struct FrameCounts {
  std::int64_t drawn = 0;
  std::optional<std::int64_t> draws, bytes;
  std::string path;     // how it drew, where a renderer has several ways
  std::string caution;  // why that is not the way that was asked for
};

// The times of two fixed jobs, as the mean of all cores.
struct Probe {
  double processor_ms = 0, wall_ms = 0;  // of arithmetic; the second is longer when other programs take the cores away
  double memory_ms = 0;                  // the processor time of writing to memory that the cores share
};

// Consecutive counted frames, and the state of the machine just before them.
struct Stretch {
  int frames = 0;
  double cores = 0;  // the process's processor time over the frames' time
  Probe probe;
};

struct Summary {
  double median_ms = 0, p99_ms = 0, one_percent_low_fps = 0;
  double noise = 0;  // half the median's 95% interval, as a share of the median
  FrameTime median_stages;
  std::optional<double> gpu_ms;  // the median; on a software driver, of `submit` and `finish` together

  bool noisy() const { return noise > 0.05; }
};

// One job on one renderer.
struct Run {
  Job job;
  std::string renderer;
  std::string gl_renderer;  // a peer opens its own context, which may land on another device
  std::vector<FrameTime> frames;
  std::vector<Stretch> stretches;
  double pipelined_fps = 0;   // with no wait for the driver between frames
  FrameCounts counts;         // of the last frame
  std::optional<bool> valid;  // empty when it was not checked
  std::string problem;        // why it is not valid
  std::optional<Limit> limit;
  std::string thumbnail;  // the last frame, as PNG

  std::vector<double> frame_ms() const;
  Summary summary() const;
};

struct Machine {
  std::string cpu, system, gl_renderer, gl_version, simd;
  int threads = 0;
  std::string version;  // Salvo's
};

struct Results {
  Machine machine;
  std::string label;
  ivec2 size{};
  bool interrupted = false;
  std::vector<std::string> skipped;  // a sentence for each run that was asked for and cannot be made
  std::vector<Run> runs;
};

enum class DriverKind { hardware, software, no_op };
DriverKind driver_kind(std::string_view gl_renderer);

}  // namespace salvo::bench
