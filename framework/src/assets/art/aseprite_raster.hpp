// Unpacks the pixels and tile numbers of an .aseprite file.
#pragma once

#include <salvo/detail/function_ref.hpp>
#include <string>

#include "assets/art/aseprite_document.hpp"

namespace salvo::aseprite {

// Calls visit(y, row) from the top down. It holds only a few rows at a time, however large the raster is.
void for_each_row(const Raster& raster, FunctionRef<void(int, const std::uint8_t*)> visit);

// Unpacks all of `raster` into `storage`, and makes it refer to that.
void unpack(Raster& raster, std::string& storage);

}  // namespace salvo::aseprite
