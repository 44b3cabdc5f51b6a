// The fonts that are part of the library, so that text needs nothing from the system. cmake/fonts.cmake puts them in.
#pragma once

#include <string_view>

namespace salvo {

inline constexpr std::string_view default_family = "DejaVu Sans";

std::string_view default_font_bytes(bool bold);
std::string_view stock_screens_font_bytes();  // only the Chinese, Japanese and Korean of the stock messages

}  // namespace salvo
