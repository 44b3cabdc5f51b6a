#include "platform/quiet.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace salvo {

void quietly(FunctionRef<void()> job) {
  const int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  const bool shut = kept >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
  job();
  if (shut) dup2(kept, STDERR_FILENO);
  if (nowhere >= 0) close(nowhere);
  if (kept >= 0) close(kept);
}

}  // namespace salvo
