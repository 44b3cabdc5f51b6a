#include "platform/quiet.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>

namespace salvo {

void quietly(FunctionRef<void()> job) {
  const int errors = _fileno(stderr);
  const int kept = errors >= 0 ? _dup(errors) : -1;
  const int nowhere = _open("NUL", _O_WRONLY | _O_NOINHERIT);
  const bool shut = kept >= 0 && nowhere >= 0 && _dup2(nowhere, errors) == 0;
  job();
  if (shut) _dup2(kept, errors);
  if (nowhere >= 0) _close(nowhere);
  if (kept >= 0) _close(kept);
}

}  // namespace salvo
