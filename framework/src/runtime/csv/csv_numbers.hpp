// Numbers as spreadsheets write them in any country: 1.5, 1,5, 1,234.5, 1.234,5, 1 234, 1.2E+05 and 50%.
#pragma once

#include <string>
#include <string_view>

namespace salvo::csv {

// What a file's numbers show of its decimal mark, which settles what 1,500 or 1.500 is.
class NumberStyle {
 public:
  explicit NumberStyle(char delimiter) : usual_(delimiter == ';' ? ',' : '.') {}

  void learn_from(std::string_view cell);
  // As C spells it, or unchanged if it is no number. One that could be either is an Error.
  std::string plain(std::string_view cell) const;

 private:
  char usual_;
  bool points_ = false, commas_ = false;  // seen as the decimal mark
};

}  // namespace salvo::csv
