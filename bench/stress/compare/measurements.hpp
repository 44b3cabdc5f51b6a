#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "measure/results.hpp"

namespace salvo::bench {

// One figure from a file of results.
struct Measurement {
  std::string name;  // for people
  std::string key;   // with the options that both files know, it tells which figure this is
  Options options;
  std::string gl_renderer;
  bool is_count = false;  // a ramp's count, of which more is better, and not a time in milliseconds
  double value = 0;
  double error = 0;  // the standard error of `value`; 0 where the file does not tell
  std::optional<bool> valid;
};

struct Measurements {
  std::string program;                                       // the one that wrote the file
  std::vector<std::pair<std::string, std::string>> machine;  // named facts that affect the figures
  std::string size;                                          // of the picture, where there is one
  std::vector<Measurement> figures;
};

// Reads the JSON of salvo-bench or of Google Benchmark. Errors name the file.
Measurements read_measurements(const std::filesystem::path& path);

}  // namespace salvo::bench
