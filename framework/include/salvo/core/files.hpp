#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace salvo {

// The bytes of a file. Throws an Error that names it when it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Replaces a file so that a crash or a full disk leaves either the old contents or the new. "-" is standard output.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace salvo
