#include "benchmark.hpp"

#include <algorithm>
#include <cstdio>
#include <salvo/core/error.hpp>
#include <salvo/core/version.hpp>
#include <salvo/detail/parallel.hpp>

#include "core/asset_folder.hpp"
#include "core/files.hpp"
#include "measure/probe.hpp"
#include "platform/folders.hpp"
#include "platform/interruption.hpp"
#include "platform/machine.hpp"
#include "renderers/catalog.hpp"
#include "report/report.hpp"
#include "report/thumbnail.hpp"

namespace salvo::bench {
namespace {

namespace fs = std::filesystem;

struct Interrupted : std::exception {};

// A line for each job on standard error. On a terminal it is rewritten as the job goes on.
class Progress {
 public:
  void start(std::string job) {
    job_ = std::move(job);
    if (!terminal_) fmt::print(stderr, "{}\n", job_);
  }
  void update(std::string_view activity) {
    constexpr std::chrono::milliseconds pause{100};
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < pause) return;
    shown_ = now;
    rewrite(fmt::format("{}, {}", job_, activity));
  }
  void erase() const { rewrite(""); }

 private:
  void rewrite(const std::string& line) const {
    if (terminal_) std::fprintf(stderr, "\r\033[K%.79s", line.c_str());
  }

  bool terminal_ = errors_go_to_a_terminal();
  std::string job_;
  std::chrono::steady_clock::time_point shown_;
};

std::array<const fs::path*, 4> outputs(const Request& request) {
  return {&request.json, &request.html, &request.csv, &request.screenshot};
}

fs::path difference_folder(const Request& request) {
  for (const fs::path* path : outputs(request)) {
    if (!path->empty() && *path != "-" && (!exists(*path) || is_regular_file(*path))) return path->parent_path();
  }
  fs::path folder = data_folder() / "bench";
  create_directories(folder);
  return folder;
}

class Benchmark final : public Venue {
 public:
  explicit Benchmark(const Request& request) : request_(request), display_(request.display) {
    const gl::Driver& driver = display_.renderer().driver();
    require_driver(driver.name);
    results_ = {.machine = {processor_name(), system_name(), driver.name, driver.version, simd(), threads(),
                            std::string(version())},
                .label = request.label,
                .size = request.display.size,
                .skipped = request.skipped};
    if (request.method.validate && driver_kind(driver.name) == DriverKind::no_op) {
      fail("this driver draws nothing, so no picture can be right: add --no-validate");
    }
  }

  // What went wrong, a line for each.
  std::vector<std::string> run() {
    attempt([&] { measure_jobs(); });
    progress_.erase();
    if (results_.interrupted) failures_.emplace_back("interrupted");
    if (!results_.runs.empty()) write_results();
    const auto invalid = std::ranges::count(results_.runs, std::optional(false), &Run::valid);
    if (invalid > 0) failures_.push_back(fmt::format("{} of {} runs are invalid", invalid, results_.runs.size()));
    return failures_;
  }

 private:
  std::unique_ptr<Contestant> contestant(const Job& job, const std::string& renderer) override {
    auto contestant = renderer_type(renderer).contestant(renderer, job, display_);
    require_driver(contestant->gl_renderer());
    return contestant;
  }
  int least_count(const Job& job) const override { return scene_type(job.scene).count.min; }
  int most_count(const Job& job) const override { return bench::most_count(job); }
  Probe probe() override { return probe_machine(); }
  double processor_ms() override { return salvo::processor_ms(); }
  void progress(const std::string& activity) override {
    if (DeferredInterruption::happened() || display_.closed()) throw Interrupted();
    progress_.update(activity);
  }

  void require_driver(const std::string& name) const {
    const auto same_letter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    const std::string& wanted = request_.required_driver;
    if (!wanted.empty() && std::ranges::search(name, wanted, same_letter).empty()) {
      fail("the driver is '{}', which does not contain '{}'", name, wanted);
    }
  }

  // One failure must not cost the results that are already in.
  void attempt(FunctionRef<void()> action) {
    try {
      action();
    } catch (const Interrupted&) {
      results_.interrupted = true;
    } catch (const std::exception& error) {
      failures_.emplace_back(error.what());
    }
  }

  void measure_jobs() {
    for (const Job& job : request_.jobs) {
      const std::vector<std::string> renderers = renderers_for(job);
      if (renderers.empty()) continue;
      progress_.start(fmt::format("[{}/{}] {}", &job - request_.jobs.data() + 1, request_.jobs.size(), job.scene));
      std::vector<Outcome> outcomes = measure(job, renderers, request_.method, *this);
      for (Outcome& outcome : outcomes) keep(outcome);
      last_picture_ = std::move(outcomes.front().picture);
    }
  }

  std::vector<std::string> renderers_for(const Job& job) const {
    std::vector<std::string> able;
    std::ranges::copy_if(request_.renderers, std::back_inserter(able),
                         [&](const std::string& name) { return renderer_type(name).can_draw(scene_type(job.scene)); });
    return able;
  }

  void keep(Outcome& outcome) {
    Run& run = results_.runs.emplace_back(std::move(outcome.run));
    if (!request_.html.empty()) run.thumbnail = encode_png(thumbnail(outcome.picture));
    if (outcome.difference.pixels.empty()) return;
    attempt([&] {
      const fs::path path = difference_folder(request_) /
                            fmt::format("difference-{}-{}-{}.png", results_.runs.size(), run.job.scene, run.renderer);
      save_png(path, outcome.difference);
      run.problem += "; see " + path.string();
    });
  }

  void write_results() {
    const auto write = [&](const fs::path& path, FunctionRef<std::string()> bytes) {
      if (!path.empty()) attempt([&] { write_file(path, bytes()); });
    };
    write(request_.json, [&] { return to_json(results_); });
    write(request_.csv, [&] { return to_csv(results_); });
    write(request_.html, [&] { return to_html(results_); });
    write(request_.screenshot, [&] { return encode_png(last_picture_); });
    if (std::ranges::any_of(outputs(request_), [](const fs::path* path) { return *path == "-"; })) {
      fmt::print(stderr, "{}", to_text(results_));
    } else {
      write("-", [&] { return to_text(results_); });
    }
  }

  const Request& request_;
  Display display_;
  Results results_;
  Image last_picture_;
  Progress progress_;
  std::vector<std::string> failures_;
};

}  // namespace

bool run_benchmark(const Request& request) {
  check_outputs({request.json, request.html, request.csv, request.screenshot}, {find_assets("share/salvo")});
  // Never destroyed, so that an interrupted run ends with its own report and status, and not by the signal.
  [[maybe_unused]] static const auto* const interruption = new DeferredInterruption;
  const std::vector<std::string> failures = Benchmark(request).run();
  for (const std::string& failure : failures) fmt::print(stderr, "salvo-bench: {}\n", failure);
  return failures.empty();
}

}  // namespace salvo::bench
