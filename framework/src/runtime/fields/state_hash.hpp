#pragma once

#include <cstdint>
#include <salvo/runtime/session.hpp>
#include <string>

namespace salvo {

// The path of the first field in which two sessions of one game differ, or "" if there is none.
std::string first_difference(const Session& a, const Session& b);

}  // namespace salvo
