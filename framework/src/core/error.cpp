#include <algorithm>
#include <cctype>
#include <numeric>
#include <salvo/core/error.hpp>
#include <vector>

namespace salvo {
namespace {

constexpr std::size_t longest_compared = 200;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

void throw_error(fmt::string_view format, fmt::format_args arguments) { throw Error(fmt::vformat(format, arguments)); }

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> known) {
  name = name.substr(0, longest_compared);
  if (known.empty()) return fmt::format("unknown {} '{}'; there are none", what, name);
  const auto nearest = std::ranges::min_element(
      known, {}, [&](std::string_view other) { return edit_distance(name, other.substr(0, longest_compared)); });
  return fmt::format("unknown {} '{}'; did you mean '{}'?", what, name, *nearest);
}

}  // namespace salvo
