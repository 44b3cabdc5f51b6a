// Finding installed fonts.
#pragma once

#include <optional>
#include <string>

namespace salvo {

struct FontFile {
  std::string path;
  int index = 0;  // of the face within the file
  bool operator==(const FontFile&) const = default;
};

std::optional<FontFile> find_font(const std::string& family, bool bold);
std::optional<FontFile> find_font_with(char32_t character, bool bold);  // the system's choice, of any family
[[noreturn]] void fail_unknown_font(const std::string& family);

}  // namespace salvo
