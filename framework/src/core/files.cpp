#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <salvo/core/error.hpp>
#include <salvo/core/files.hpp>
#include <set>

namespace salvo {
namespace {

namespace fs = std::filesystem;
struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// The new contents reach the disk under another name first, because a rename is all or nothing.
bool replace(const fs::path& path, std::string_view bytes) {
  const fs::path draft = path.parent_path() / fmt::format(".salvo-{}-{}.tmp", getpid(), gettid());
  File file(std::fopen(draft.c_str(), "wb"));
  if (!file) return false;
  struct stat old{};
  if (stat(path.c_str(), &old) == 0) fchmod(fileno(file.get()), old.st_mode);
  if (write_all(file.get(), bytes) && fsync(fileno(file.get())) == 0 && std::fclose(file.release()) == 0 &&
      std::rename(draft.c_str(), path.c_str()) == 0) {
    return true;
  }
  const int cause = errno;
  unlink(draft.c_str());
  errno = cause;
  return false;
}

bool write_to(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  // Replacing the file that a standard stream goes to would lose what is in it already.
  if (path == "-" || fs::equivalent(path, "/dev/stdout", ignored)) return write_all(stdout, bytes);
  if (fs::equivalent(path, "/dev/stderr", ignored)) return write_all(stderr, bytes);
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {  // a pipe or a device
    const File file(std::fopen(path.c_str(), "wb"));
    return file && write_all(file.get(), bytes);
  }
  if (access(path.c_str(), W_OK) != 0 && errno == EACCES) return false;  // a rename would pass over a read-only file
  const fs::path linked = fs::canonical(path, ignored);
  return replace(linked.empty() ? path : linked, bytes);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  std::string bytes;
  std::array<char, 65536> block;
  while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (bytes.size() > max_bytes) fail("{}: larger than the limit of {} bytes", path.string(), max_bytes);
  }
  if (!file || std::ferror(file.get())) fail("{}: cannot read: {}", path.string(), std::strerror(errno));
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (!write_to(path, bytes)) {
    fail("{}: cannot write: {}", path == "-" ? "standard output" : path.string(), std::strerror(errno));
  }
}

void check_outputs(std::initializer_list<fs::path> paths) {
  std::set<fs::path> files;
  for (const fs::path& path : paths) {
    if (path.empty() || path == "-") continue;
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) fail("{}: cannot write: it is a folder", path.string());
    const bool there = fs::exists(path, ignored);
    if (there && !fs::is_regular_file(path, ignored)) continue;
    const fs::path file = fs::weakly_canonical(fs::absolute(path), ignored);
    if (!fs::is_directory(file.parent_path(), ignored)) fail("{}: cannot write: no such folder", path.string());
    if (access((there ? file : file.parent_path()).c_str(), W_OK) != 0)
      fail("{}: cannot write: {}", path.string(), std::strerror(errno));
    if (!files.insert(file).second) fail("{}: two outputs cannot go to one file", path.string());
  }
}

}  // namespace salvo
