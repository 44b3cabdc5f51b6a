// The C++ library and libzip call these functions, which came with glibc 2.36. With its own, a game that is shipped
// from Debian 12 also runs on 2.35, which is Ubuntu 22.04's.
#include <unistd.h>

#include <cstddef>
#include <cstdint>

extern "C" [[gnu::visibility("hidden")]] void arc4random_buf(void* bytes, std::size_t count) noexcept {
  if (getentropy(bytes, count) != 0) __builtin_trap();  // it gives up to 256 bytes, and they ask for 16 at most
}

extern "C" [[gnu::visibility("hidden")]] std::uint32_t arc4random() noexcept {
  std::uint32_t number = 0;
  arc4random_buf(&number, sizeof number);
  return number;
}
