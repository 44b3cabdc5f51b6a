#pragma once

#include <cstdint>
#include <filesystem>

namespace salvo {

// Creates a folder and waits until no other process or thread holds it. The system lets go if this one dies.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::intptr_t file_ = -1;  // a descriptor, or on Windows a handle
};

}  // namespace salvo
