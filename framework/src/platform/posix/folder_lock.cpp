#include "platform/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <salvo/core/error.hpp>

namespace salvo {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem) fail("{}: cannot create the folder: {}", folder.string(), problem.message());
  // A file rather than the folder itself, because network file systems lock only what is open for writing.
  file_ = open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) fail("{}: cannot write: {}", folder.string(), std::strerror(errno));
  while (flock(file_, LOCK_EX) != 0) {
    const int cause = errno;
    if (cause == EINTR) continue;
    close(file_);
    fail("{}: cannot lock: {}", folder.string(), std::strerror(cause));
  }
}

FolderLock::~FolderLock() { close(file_); }

}  // namespace salvo
