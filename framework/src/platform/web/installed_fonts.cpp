// A page cannot read the computer's fonts.
#include "assets/text/installed_fonts.hpp"

namespace salvo {

std::optional<FontFile> find_font(const std::string& /*family*/, bool /*bold*/) { return std::nullopt; }
std::optional<FontFile> find_font_with(char32_t /*character*/, bool /*bold*/) { return std::nullopt; }
std::vector<std::string> installed_families() { return {}; }

}  // namespace salvo
