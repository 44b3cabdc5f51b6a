#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace salvo {

std::string encode_base64(std::string_view bytes);
std::optional<std::string> decode_base64(std::string_view text);  // nothing when it is not base64

}  // namespace salvo
