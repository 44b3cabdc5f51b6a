#include "host/problems.hpp"

#include <algorithm>

#include "core/warning.hpp"

namespace salvo {

void Problems::set(const std::string& source, std::span<const std::string> lines) {
  std::vector<std::string>& known = lines_[source];
  for (const std::string& line : lines) {
    if (std::ranges::find(known, line) == known.end()) warn(line);
  }
  known.assign(lines.begin(), lines.end());
}

void Problems::add(const std::string& source, const std::string& line) {
  constexpr std::size_t most_kept = 20;
  std::vector<std::string>& known = lines_[source];
  if (std::ranges::any_of(known, [&](const std::string& other) { return other.ends_with(line); })) return;
  if (known.size() == most_kept) known.erase(known.begin());
  warn(known.emplace_back(line));
}

}  // namespace salvo
