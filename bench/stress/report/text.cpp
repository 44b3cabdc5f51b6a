#include <fmt/format.h>

#include <algorithm>

#include "report/report.hpp"

namespace salvo::bench {
namespace {

std::string run_name(const Run& run) {
  return fmt::format("{}:count={} on {}", scene_text(run.job.scene, run.job.options), run.job.count, run.renderer);
}

// How many times as fast as this run Salvo was at the same job.
std::string salvo_lead(const Results& results, const Run& run) {
  const auto salvo = std::ranges::find_if(results.runs, [&](const Run& other) {
    return other.renderer == "salvo" && other.job.scene == run.job.scene && other.job.options == run.job.options &&
           (run.limit || other.job.count == run.job.count);
  });
  if (run.renderer == "salvo" || salvo == results.runs.end()) return "";
  if (run.valid == false || salvo->valid == false || run.gl_renderer != salvo->gl_renderer) return "-";
  if (!run.limit) return fmt::format("{:.2f}x", run.summary().median_ms / salvo->summary().median_ms);
  return run.limit->count > 0 ? fmt::format("{:.2f}x", 1.0 * salvo->limit->count / run.limit->count) : "-";
}

std::string interval(const Run& run) {
  if (!run.limit) return "";
  if (run.limit->capped) return "or more";
  return fmt::format("{} to {}", grouped(run.limit->low), grouped(run.limit->high));
}

std::vector<std::string> row_of(const Results& results, const Run& run) {
  const Summary summary = run.summary();
  std::vector<std::string> row{scene_text(run.job.scene, run.job.options),
                               run.renderer,
                               run.counts.path,
                               grouped(run.limit ? run.limit->count : run.job.count),
                               interval(run),
                               grouped(static_cast<double>(run.counts.drawn)),
                               three_digits(summary.median_ms),
                               three_digits(summary.p99_ms),
                               three_digits(summary.one_percent_low_fps),
                               three_digits(run.pipelined_fps)};
  for (const double ms : summary.median_stages.stage_ms) row.push_back(fmt::format("{:.2f}", ms));
  row.push_back(summary.gpu_ms ? fmt::format("{:.2f}", *summary.gpu_ms) : "-");
  row.push_back(run.counts.draws ? grouped(static_cast<double>(*run.counts.draws)) : "-");
  row.push_back(run.counts.bytes ? grouped(static_cast<double>(*run.counts.bytes) / 1000) : "-");
  row.push_back(salvo_lead(results, run));
  row.push_back(
      fmt::format("{}{}", run.valid ? (*run.valid ? "ok" : "INVALID") : "unchecked", summary.noisy() ? ", noisy" : ""));
  return row;
}

}  // namespace

Table machine_table(const Results& results) {
  const Machine& machine = results.machine;
  Table table{{{"", false}, {"", false}}};
  if (!results.label.empty()) table.rows.push_back({"Label", results.label});
  table.rows.push_back({"Driver", fmt::format("{}, OpenGL {}", machine.gl_renderer, machine.gl_version)});
  table.rows.push_back({"Processor", fmt::format("{}, {}, threads: {}", machine.cpu, machine.simd, machine.threads)});
  table.rows.push_back({"Software", fmt::format("Salvo {} on {}", machine.version, machine.system)});
  table.rows.push_back({"Picture", fmt::format("{}x{}, no vsync", results.size.x, results.size.y)});
  return table;
}

Table runs_table(const Results& results) {
  const bool ramped = !results.runs.empty() && results.runs.front().limit;
  const std::string count = ramped ? fmt::format("count at {} fps", results.runs.front().limit->fps) : "count";
  Table table{{{"scene", false}, {"renderer", false}, {"path", false}, {count}, {"95% interval"}, {"drawn"}}};
  table.columns.insert(table.columns.end(), {{"median ms"}, {"p99 ms"}, {"1% low fps"}, {"pipelined fps"}});
  for (const std::string_view stage : stage_names) table.columns.push_back({std::string(stage)});
  table.columns.insert(table.columns.end(), {{"GPU ms"}, {"draws"}, {"kB"}, {"salvo's lead"}, {"check", false}});
  for (const Run& run : results.runs) table.rows.push_back(row_of(results, run));
  return table;
}

std::vector<std::string> cautions(const Results& results) {
  std::vector<std::string> lines = results.skipped;
  if (results.interrupted) lines.emplace_back("Interrupted: only the runs that had finished are here.");
  const DriverKind kind = driver_kind(results.machine.gl_renderer);
  if (kind == DriverKind::software) {
    lines.emplace_back(
        "The driver is a software one: the processor drew these frames, and \"GPU ms\" is submit + finish.");
  } else if (kind == DriverKind::no_op) {
    lines.emplace_back("CPU side only: this driver accepts every call and draws nothing.");
  }
  for (const Run& run : results.runs) {
    if (run.valid == false) lines.push_back(fmt::format("{} is invalid: {}.", run_name(run), run.problem));
    if (!run.counts.caution.empty()) lines.push_back(fmt::format("{}: {}.", run_name(run), run.counts.caution));
    if (run.gl_renderer != results.machine.gl_renderer) {
      lines.push_back(fmt::format("{} ran on another driver: {}.", run_name(run), run.gl_renderer));
    }
  }
  if (std::ranges::any_of(results.runs, [](const Run& run) { return run.summary().noisy(); })) {
    lines.emplace_back(
        "The median of a noisy run is uncertain by more than 5%: stop other programs, or raise --frames.");
  }
  return lines;
}

std::string to_text(const Results& results) {
  std::string text = machine_table(results).text().substr(1) + '\n';
  if (!results.runs.empty()) text += runs_table(results).text() + '\n';
  for (const std::string& line : cautions(results)) text += line + '\n';
  return text;
}

}  // namespace salvo::bench
