#pragma once

#include <optional>
#include <salvo/assets/artwork.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

// A parsed JSON value. Sheets give frame order by key order and may repeat a key, which nlohmann's own values lose or
// (the ordered kind) keep at quadratic cost.
struct Json {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  double number = 0;  // 0 or 1 for a boolean
  std::string text;
  std::string key;          // its name in the enclosing object
  std::vector<Json> items;  // of an array or an object, in file order

  explicit operator bool() const { return kind != Kind::null; }
  const Json& operator[](std::string_view name) const;  // null when there is no such member

  std::optional<double> as_number() const;  // a finite number, or a string that spells one
  // These throw an Error that names the member when it is missing or of another kind.
  int whole(std::string_view name) const;  // within plus or minus 2^24
  const std::string& string(std::string_view name) const;
  const std::vector<Json>& list(std::string_view name) const;  // not empty
};

Json parse_json(std::string_view text, const ImportLimits& limits);

}  // namespace salvo
