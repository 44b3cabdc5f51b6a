#include "core/system.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace salvo {

std::FILE* open_file(const std::filesystem::path& path, const char* mode) { return std::fopen(path.c_str(), mode); }

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool replace_file(const std::filesystem::path& draft, const std::filesystem::path& path) {
  return std::rename(draft.c_str(), path.c_str()) == 0;
}

void copy_permissions(const std::filesystem::path& model, std::FILE* file) {
  struct stat found{};
  if (stat(model.c_str(), &found) == 0) fchmod(fileno(file), found.st_mode);
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool is_pipe_or_device(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

std::filesystem::file_time_type change_time(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::last_write_time(path, ignored);
}

std::optional<FileId> file_id(const std::filesystem::path& path) {
  struct stat found{};
  if (stat(path.c_str(), &found) != 0) return std::nullopt;
  return FileId{static_cast<std::uint64_t>(found.st_dev), found.st_ino};
}

std::optional<FileId> file_id(std::FILE* file) {
  struct stat found{};
  if (fstat(fileno(file), &found) != 0 || !S_ISREG(found.st_mode)) return std::nullopt;
  return FileId{static_cast<std::uint64_t>(found.st_dev), found.st_ino};
}

std::uint32_t process_id() { return static_cast<std::uint32_t>(getpid()); }

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#if defined(__linux__)
  madvise(memory, size, MADV_HUGEPAGE);
#endif
}

}  // namespace salvo
