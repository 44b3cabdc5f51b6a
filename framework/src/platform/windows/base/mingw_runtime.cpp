// Mends two faults of MinGW's GCC 12 for the whole program, a game's own code included.
#if defined(__MINGW32__)

#include <cxxabi.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <cwchar>

#include "platform/windows/base/win32.hpp"

namespace {

// A thread's thread_local objects are freed before their destructors run, unless the first destructor is registered
// before the first such object is used. This takes that first place.
[[gnu::constructor(101)]] void order_thread_exit() {
  abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

}  // namespace

// std::filesystem::path gives UTF-8, but reads a char string through mbrtowc, as Latin-1. The linker sends those calls
// here instead. A character beyond 16 bits takes two calls, with its second half kept in `state`. A byte that is not
// UTF-8 becomes U+FFFD.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* result, const char* text, std::size_t size, std::mbstate_t* state) {
  static_assert(sizeof *state >= sizeof(wchar_t));
  thread_local std::mbstate_t own_state{};
  wchar_t waiting = 0;
  void* const kept = state ? state : &own_state;
  std::memcpy(&waiting, kept, sizeof waiting);
  std::memset(kept, 0, sizeof *state);
  if (!text) return 0;
  if (size == 0) return static_cast<std::size_t>(-2);

  const auto first = static_cast<std::uint8_t>(*text);
  std::size_t used = first < 0xC0 ? 1 : (first < 0xE0 ? 2 : (first < 0xF0 ? 3 : 4));
  std::array<wchar_t, 2> units{waiting != 0 ? waiting : static_cast<wchar_t>(first)};
  if (waiting == 0 && first >= 0x80 &&
      (used > size ||
       !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, static_cast<int>(used), units.data(), 2))) {
    units = {L'\uFFFD'};
    used = 1;
  }
  if (result) *result = units[0];
  std::memcpy(kept, &units[1], sizeof(wchar_t));
  if (units[1] != 0) return used - 1;  // the last byte is left for the second half
  return units[0] == 0 ? 0 : used;
}

#endif
