#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace salvo {

// Remembers how some files and folders looked, to tell later whether to read them again.
class FileWatch {
 public:
  void add(const std::filesystem::path& path);  // call it before reading; the path need not exist
  bool changed() const;                         // whether any was written, made or removed since it was added

 private:
  struct Stamp {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;
    bool operator==(const Stamp&) const = default;
  };
  static Stamp stamp(const std::filesystem::path& path);

  std::vector<Stamp> stamps_;
};

}  // namespace salvo
