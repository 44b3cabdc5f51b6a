#include <algorithm>
#include <salvo/assets/file_watch.hpp>

namespace salvo {

FileWatch::Stamp FileWatch::stamp(const std::filesystem::path& path) {
  std::error_code missing;
  return {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
}

void FileWatch::add(const std::filesystem::path& path) { stamps_.emplace_back(path, stamp(path)); }

bool FileWatch::changed() const {
  return std::ranges::any_of(stamps_, [](const auto& old) { return stamp(old.first) != old.second; });
}

}  // namespace salvo
