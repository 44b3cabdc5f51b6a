#include "platform/machine.hpp"

#include <array>
#include <salvo/core/error.hpp>

#include "platform/windows/base/win32.hpp"

namespace salvo {
namespace {

std::string registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> value{};
  DWORD bytes = sizeof value;
  const LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, value.data(), &bytes);
  const std::string text = status == ERROR_SUCCESS ? win32::narrow(value.data()) : "unknown";
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string processor_name() {
  return registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString");
}

std::string system_name() {
  return "Windows build " + registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuild");
}

double processor_ms() {
  FILETIME created{}, exited{}, kernel{}, user{};
  GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
  const auto ms = [](FILETIME time) { return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) / 1e4; };
  return ms(kernel) + ms(user);
}

bool errors_go_to_a_terminal() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(errors, &mode) && SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

const char* SharedLibrary::extension() { return ".dll"; }

SharedLibrary::SharedLibrary(const std::filesystem::path& file) : handle_(LoadLibraryW(file.c_str())) {
  if (!handle_) fail("{}: {}", file.string(), win32::last_error());
}

void* SharedLibrary::function(const char* name) const {
  const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), name);
  if (!address) fail("{}: {}", name, win32::last_error());
  return reinterpret_cast<void*>(address);
}

}  // namespace salvo
