#pragma once

#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace salvo {

// The bytes of a file. Throws an Error that names it when it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Replaces a file so that a crash or a full disk leaves either the old contents or the new. "-" is standard output.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Before a long job, throws an Error for an output that could not be written or that would replace another.
// Empty paths are skipped.
void check_outputs(std::initializer_list<std::filesystem::path> paths);

}  // namespace salvo
