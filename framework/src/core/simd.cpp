#include <hwy/highway.h>

#include <algorithm>
#include <cctype>
#include <salvo/core/error.hpp>
#include <salvo/detail/parallel.hpp>

namespace salvo {
namespace {

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

// Asked once, because forcing a target changes what Highway reports afterwards.
const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::size_t chosen = 0;

}  // namespace

std::vector<std::string> simd_names() {
  std::vector<std::string> names;
  for (const std::int64_t target : runnable_targets()) {
    names.push_back(target == HWY_STATIC_TARGET ? "baseline" : lower_case(hwy::TargetName(target)));
  }
  return names;
}

void set_simd(std::string_view name) {
  std::vector<std::string> names = simd_names();
  names.emplace_back("best");
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) throw Error(unknown_name("instruction set", name, names));
  chosen = *found == "best" ? 0 : static_cast<std::size_t>(found - names.begin());
  hwy::SetSupportedTargetsForTest(runnable_targets()[chosen]);
}

std::string simd() { return simd_names()[chosen]; }

}  // namespace salvo
