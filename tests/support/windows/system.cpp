#include "support/system.hpp"

#include <algorithm>
#include <cstdlib>

#include "platform/windows/base/win32.hpp"

int setenv(const char* name, const std::filesystem::path& value, int) {
  return _wputenv_s(salvo::win32::wide(name).c_str(), value.c_str());
}

int unsetenv(const char* name) { return setenv(name, "", 1); }

namespace salvo::test {

void move_player_folders(const std::filesystem::path& home) { setenv("APPDATA", home / "data", 1); }

std::string with_slashes(std::string text) {
  std::ranges::replace(text, '\\', '/');
  return text;
}

}  // namespace salvo::test
