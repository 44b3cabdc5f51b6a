#pragma once

#include <string_view>

#include "runtime/replay/recording.hpp"

namespace salvo {

Recording parse_replay(std::string_view text, std::string_view source);

// Changes the settings that a replay's `json` names. Those that this game cannot take are left, and added to
// `problems`.
void apply_recorded_settings(AnySettings& settings, std::string_view json, std::vector<std::string>& problems);

}  // namespace salvo
