// Settings and progress as replays and the progress file hold them.
#pragma once

#include <nlohmann/json.hpp>

#include "runtime/settings/settings_reader.hpp"

namespace salvo {

nlohmann::json parse_json(std::string_view text);  // discarded when it is not JSON; an Error when nested too deep
void read_json_settings(AnySettings& settings, const nlohmann::json& object, const ReadOptions& options);

}  // namespace salvo
