#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace salvo::fuzz {

// A reader may throw an Error. Any other exception, crash, leak or stall is a fault.
struct Target {
  std::string_view name;
  void (*read)(std::string_view bytes);
  std::vector<std::string> (*seeds)();
};

std::vector<Target> art_targets();
std::vector<Target> pattern_targets();
std::vector<Target> runtime_targets();
std::vector<Target> save_targets();
std::vector<Target> map_targets();

}  // namespace salvo::fuzz
