#include "platform/windows/base/win32.hpp"

#include <array>

namespace salvo::win32 {

std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                    static_cast<int>(result.size()), nullptr, nullptr));
  return result;
}

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
  return result;
}

std::string last_error() {
  const DWORD code = GetLastError();
  std::array<wchar_t, 512> words{};
  FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0, words.data(),
                 static_cast<DWORD>(words.size()), nullptr);
  std::string text = narrow(words.data());
  text.erase(text.find_last_not_of(". \r\n") + 1);
  return text.empty() ? "error " + std::to_string(code) : text;
}

}  // namespace salvo::win32
