#pragma once

#include <string>
#include <vector>

namespace salvo::bench {

// Text in rows and columns, for the terminal or for HTML.
struct Table {
  struct Column {
    std::string title;
    bool numeric = true;  // aligned to the right
  };
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;

  std::string text() const;  // aligned, without the columns that are empty
  bool uses(std::size_t column) const;
};

std::string grouped(double number);       // "1,234,567"
std::string three_digits(double number);  // "0.012", "1.23", "123", "1,235"

}  // namespace salvo::bench
