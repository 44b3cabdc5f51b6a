#pragma once

#include <span>
#include <string>

#include "core/zone_log.hpp"

namespace salvo {

std::string trace_json(std::span<const ZoneRecord> zones);  // in Chrome's trace format, which Perfetto opens

}  // namespace salvo
