// fmt::format and fmt::join, whose headers differ between versions of fmt. <salvo/core/error.hpp> includes this.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace salvo::detail {

// The text of a fmt::format_string. Version 9 has no get(), and version 12 deprecates the conversion.
template <class FormatString>
fmt::string_view format_text(const FormatString& format) {
  if constexpr (requires { format.get(); }) {
    return format.get();
  } else {
    return format;
  }
}

}  // namespace salvo::detail
