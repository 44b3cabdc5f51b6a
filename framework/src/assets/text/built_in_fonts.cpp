#include "assets/text/built_in_fonts.hpp"

#include <embedded/fonts.hpp>

namespace salvo {

std::string_view default_font_bytes(bool bold) { return embedded::fonts(bold ? "bold.ttf" : "regular.ttf"); }
std::string_view stock_screens_font_bytes() { return embedded::fonts("stock_screens.ttf"); }

}  // namespace salvo
