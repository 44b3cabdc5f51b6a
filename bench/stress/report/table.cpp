#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace salvo::bench {

bool Table::uses(std::size_t column) const {
  return std::ranges::any_of(rows, [&](const auto& row) { return !row[column].empty(); });
}

std::string Table::text() const {
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!uses(column)) continue;
    std::size_t width = columns[column].title.size();
    for (const auto& row : rows) width = std::max(width, row[column].size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string& cell = line == 0 ? columns[column].title : rows[line - 1][column];
      lines[line] += fmt::format(fmt::runtime(columns[column].numeric ? "{:>{}}  " : "{:<{}}  "), cell, width);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string grouped(double number) {
  std::string digits = fmt::format("{:.0f}", number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string three_digits(double number) {
  if (number <= 0 || number >= 100) return grouped(number);
  const int decimals = std::min(2 - static_cast<int>(std::floor(std::log10(number))), 3);
  return fmt::format("{:.{}f}", number, decimals);
}

}  // namespace salvo::bench
