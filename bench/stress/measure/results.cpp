#include "measure/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "measure/statistics.hpp"

namespace salvo::bench {

std::string scene_text(std::string_view scene, const Options& options) {
  std::string text(scene);
  for (const auto& [key, value] : options) {
    if (value != 0 || key == "rotate") text += fmt::format(":{}={}", key, value);
  }
  return text;
}

double FrameTime::total_ms() const { return std::accumulate(stage_ms.begin(), stage_ms.end(), 0.0); }

std::vector<double> Run::frame_ms() const {
  std::vector<double> totals(frames.size());
  std::ranges::transform(frames, totals.begin(), &FrameTime::total_ms);
  return totals;
}

Summary Run::summary() const {
  if (frames.empty()) return {};
  std::vector<double> times = frame_ms();
  Summary summary{median(times), percentile(times, 99), one_percent_low_fps(times)};
  summary.noise = 1.96 * median_error(times) / summary.median_ms;
  for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
    std::ranges::transform(frames, times.begin(), [&](const FrameTime& frame) { return frame.stage_ms[stage]; });
    summary.median_stages.stage_ms[stage] = median(times);
  }

  // llvmpipe's timer queries cover only its last tiles, and it does the vertex work inside the draw call.
  const DriverKind kind = driver_kind(gl_renderer);
  times.clear();
  for (const FrameTime& frame : frames) {
    const auto [tick, pack, submit, finish] = frame.stage_ms;
    if (kind == DriverKind::software) times.push_back(submit + finish);
    if (kind == DriverKind::hardware && frame.gpu_ms) times.push_back(*frame.gpu_ms);
  }
  if (!times.empty()) summary.gpu_ms = median(times);
  return summary;
}

DriverKind driver_kind(std::string_view gl_renderer) {
  const auto named = [&](std::string_view part) { return gl_renderer.find(part) != std::string_view::npos; };
  if (gl_renderer == "NOOP") return DriverKind::no_op;
  constexpr std::array software{"llvmpipe", "softpipe", "swrast", "SWR", "SwiftShader", "Software", "Basic Render"};
  return std::ranges::any_of(software, named) ? DriverKind::software : DriverKind::hardware;
}

}  // namespace salvo::bench
