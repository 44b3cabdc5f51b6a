#pragma once

#include <salvo/assets/artwork.hpp>

#include "core/json/json.hpp"

namespace salvo {

inline Json parse_json(std::string_view text, const ImportLimits& limits) {
  constexpr std::size_t values_per_frame = 64;
  return parse_json_tree(text, {.most_values = values_per_frame * limits.frames, .most_nesting = limits.nesting});
}

}  // namespace salvo
