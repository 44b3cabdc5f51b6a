#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace salvo {

// What is wrong while a game plays on, by its source, such as "art". Each new line is also printed as a warning.
class Problems {
 public:
  using BySource = std::map<std::string, std::vector<std::string>>;

  void set(const std::string& source, std::span<const std::string> lines);  // no lines: it has been mended
  void add(const std::string& source, const std::string& line);             // the latest 20 are kept

  const BySource& all() const { return lines_; }

 private:
  BySource lines_;
};

}  // namespace salvo
