#include <cmath>
#include <nlohmann/json.hpp>
#include <salvo/core/format.hpp>

#include "report/report.hpp"

namespace salvo::bench {
namespace {

using Json = nlohmann::ordered_json;

Json number(double value) { return value == std::trunc(value) ? Json(static_cast<std::int64_t>(value)) : Json(value); }

double nanosecond_exact(double ms) { return std::round(ms * 1e6) / 1e6; }

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json json_of(const Limit& limit) {
  Json points = Json::array();
  for (const RampPoint& point : limit.points) {
    points.push_back({{"count", point.count}, {"median_ms", nanosecond_exact(point.median_ms)}});
  }
  return {{"fps", number(limit.fps)}, {"count", limit.count},   {"low", limit.low},
          {"high", limit.high},       {"capped", limit.capped}, {"points", points}};
}

Json json_of(const Run& run) {
  const Summary summary = run.summary();
  Json options = Json::object(), stages = Json::object(), samples = Json::array();
  for (const auto& [key, value] : run.job.options) options[key] = number(value);
  for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
    stages[std::string(stage_names[stage])] = nanosecond_exact(summary.median_stages.stage_ms[stage]);
  }
  for (const double ms : run.frame_ms()) samples.push_back(nanosecond_exact(ms));
  Json stretches = Json::array();
  for (const Stretch& stretch : run.stretches) {
    stretches.push_back({{"frames", stretch.frames},
                         {"cores", stretch.cores},
                         {"probe_processor_ms", nanosecond_exact(stretch.probe.processor_ms)},
                         {"probe_wall_ms", nanosecond_exact(stretch.probe.wall_ms)},
                         {"probe_memory_ms", nanosecond_exact(stretch.probe.memory_ms)}});
  }
  const bool software = driver_kind(run.gl_renderer) == DriverKind::software;
  Json json{{"scene", run.job.scene},
            {"options", options},
            {"renderer", run.renderer},
            {"gl_renderer", run.gl_renderer},
            {"path", run.counts.path.empty() ? Json() : Json(run.counts.path)},
            {"count", run.job.count},
            {"drawn", run.counts.drawn},
            {"draws", or_null(run.counts.draws)},
            {"bytes", or_null(run.counts.bytes)},
            {"valid", or_null(run.valid)},
            {"noise", summary.noise},
            {"noisy", summary.noisy()},
            {"one_percent_low_fps", summary.one_percent_low_fps},
            {"pipelined_fps", run.pipelined_fps},
            {"gpu_ms", summary.gpu_ms ? Json(nanosecond_exact(*summary.gpu_ms)) : Json()},
            {"gpu_clock", summary.gpu_ms ? Json(software ? "wall" : "query") : Json()},
            {"stage_ms", stages},
            {"stretches", stretches},
            {"frame_ms",
             {{"median", nanosecond_exact(summary.median_ms)},
              {"p99", nanosecond_exact(summary.p99_ms)},
              {"samples", samples}}}};
  if (run.valid == false) json["problem"] = run.problem;
  if (run.limit) json["ramp"] = json_of(*run.limit);
  return json;
}

}  // namespace

std::string to_json(const Results& results) {
  const Machine& machine = results.machine;
  const DriverKind kind = driver_kind(machine.gl_renderer);
  Json runs = Json::array();
  for (const Run& run : results.runs) runs.push_back(json_of(run));
  const Json json{{"format", results_format},
                  {"label", results.label},
                  {"machine",
                   {{"cpu", machine.cpu},
                    {"system", machine.system},
                    {"gl_renderer", machine.gl_renderer},
                    {"gl_version", machine.gl_version},
                    {"software_driver", kind == DriverKind::software},
                    {"cpu_side_only", kind == DriverKind::no_op},
                    {"simd", machine.simd},
                    {"threads", machine.threads},
                    {"version", machine.version}}},
                  {"size", {results.size.x, results.size.y}},
                  {"interrupted", results.interrupted},
                  {"skipped", results.skipped},
                  {"runs", runs}};
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Every cell is a number or is made of the program's own names, so none needs quoting.
std::string to_csv(const Results& results) {
  std::string csv = fmt::format("scene,renderer,count,frame,frame_ms,{}_ms\n", fmt::join(stage_names, "_ms,"));
  for (const Run& run : results.runs) {
    const std::string scene = scene_text(run.job.scene, run.job.options);
    for (std::size_t index = 0; index < run.frames.size(); ++index) {
      const FrameTime& frame = run.frames[index];
      csv += fmt::format("{},{},{},{},{:.6f},{:.6f}\n", scene, run.renderer, run.job.count, index, frame.total_ms(),
                         fmt::join(frame.stage_ms, ","));
    }
  }
  return csv;
}

}  // namespace salvo::bench
