#pragma once

#include <string_view>

#include "runtime/replay/recording.hpp"

namespace salvo {

Recording parse_replay(std::string_view text, std::string_view source);

// Changes the settings that a replay's `json` names. Those that this game cannot take are left, and added to
// `problems`.
void apply_recorded_settings(AnySettings& settings, std::string_view json, std::vector<std::string>& problems);

// The progress and the choices in a replay's JSON; each is empty if its text is. What that lacks, or this game cannot
// take, is left at its default and added to `problems`.
Carried read_carried(const Rules& rules, const Recording::Replacement& recorded, std::vector<std::string>& problems);

}  // namespace salvo
