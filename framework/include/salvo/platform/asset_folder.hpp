#pragma once

#include <filesystem>

namespace salvo {

// Looks for a relative `folder`, or a bundle named like it with ".zip" added, beside the running program and then in
// the three folders above it. Empty when not found.
std::filesystem::path find_assets(const std::filesystem::path& folder);

}  // namespace salvo
