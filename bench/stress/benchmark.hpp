// A whole call of salvo-bench, once its command line is read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "measure/runner.hpp"
#include "renderers/display.hpp"

namespace salvo::bench {

struct Request {
  std::vector<Job> jobs;
  std::vector<std::string> renderers;
  std::vector<std::string> skipped;  // as in Results
  Method method;
  DisplayOptions display;
  std::string required_driver;
  std::string label;
  std::filesystem::path json, csv, html, screenshot;
};

// Measures, and writes whatever runs were finished, even after an interrupt or an error. False unless all are valid.
bool run_benchmark(const Request& request);

}  // namespace salvo::bench
