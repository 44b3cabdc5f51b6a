#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace salvo {

// Throws an Error that names the source and the line.
toml::table parse_toml(std::string_view text, std::string_view source);

// toml++ recurses once for each part of a dotted key, without a limit. parse_toml calls this first.
void refuse_deep_keys(std::string_view text, std::string_view source);

}  // namespace salvo
