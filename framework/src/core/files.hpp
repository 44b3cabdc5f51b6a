#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

// The bytes of a file. Throws an Error that names it when it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Replaces a file so that a crash or a full disk leaves either the old contents or the new. "-" is standard output.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Where another program has replaced or removed `path`, writes it anew from `file`, which was opened as `path` for
// reading and writing.
void take_name_back(std::FILE* file, const std::filesystem::path& path);

// Whether two paths lead to one file, through any links, or will once it has been written.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

// Before a job, throws an Error for an output that could not be written, or that would replace another output or an
// input. An input may be a folder, and then stands for all the files in it. Empty paths are skipped.
void check_outputs(const std::vector<std::filesystem::path>& outputs,
                   const std::vector<std::filesystem::path>& inputs = {});

}  // namespace salvo
