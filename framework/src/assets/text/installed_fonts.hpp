// Finding installed fonts, written for each system in platform/. Nothing is looked up until one of these is called.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace salvo {

struct FontFile {
  std::string path;
  int index = 0;  // of the face within the file
};

std::optional<FontFile> find_font(const std::string& family, bool bold);
std::optional<FontFile> find_font_with(char32_t character, bool bold);  // the system's choice, of any family
std::vector<std::string> installed_families();

}  // namespace salvo
