#pragma once

#include <salvo/core/profile.hpp>
#include <span>
#include <string>

namespace salvo {

std::string trace_json(std::span<const ZoneRecord> zones);  // in Chrome's trace format, which Perfetto opens

}  // namespace salvo
