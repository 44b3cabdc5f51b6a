// Reading the names on the command line.
#pragma once

#include <algorithm>
#include <salvo/core/error.hpp>
#include <vector>

namespace salvo::bench {

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// Cuts the part before `separator` off `text`.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return trimmed(part);
}

// The item whose `name` this is. An unknown one is an Error that gives the nearest.
template <class Named>
const Named& find_named(std::string_view what, std::string_view name, std::span<const Named> all) {
  std::vector<std::string> names;
  for (const Named& named : all) {
    if (named.name == name) return named;
    names.push_back(named.name);
  }
  throw Error(unknown_name(what, name, names));
}

}  // namespace salvo::bench
