#pragma once

#include <string_view>

namespace salvo {

// Throws an Error that names the format, if `bytes` are art in one that Salvo does not read.
// The file's name decides only for formats that have no signature.
void refuse_unread_format(std::string_view bytes, std::string_view file_name = {});

}  // namespace salvo
