// What a map's editor lets its user attach to anything: Tiled's custom properties and LDtk's fields.
#pragma once

#include <salvo/core/color.hpp>
#include <salvo/core/math.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

// A name is found in any letter case. A member of a class is "stats.speed", and an item of a list is "path.0".
// Each call gives `otherwise` where there is no such property, and an Error where it is of another kind.
struct MapProperties {
  struct Item {
    std::string name, value;  // as text: "true", "1.5", "#ff8000"
  };
  std::vector<Item> items;  // of several with one name, the last counts

  bool has(std::string_view name) const;
  std::string_view text(std::string_view name,
                        std::string_view otherwise = {}) const;  // also an enum or an object's id
  float number(std::string_view name, float otherwise = 0) const;
  int whole(std::string_view name, int otherwise = 0) const;
  bool flag(std::string_view name, bool otherwise = false) const;
  Color color(std::string_view name, Color otherwise = white) const;
  vec2 point(std::string_view name, vec2 otherwise = vec2(0)) const;  // from .x and .y; LDtk's is its cell's middle
  int count(std::string_view name) const;                             // of the items in a list
};

}  // namespace salvo
