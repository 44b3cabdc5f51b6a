// Finds which files of an asset folder give a clip's name, reading as few of them as it can.
#pragma once

#include <salvo/detail/function_ref.hpp>

#include "assets/art/art_index.hpp"

namespace salvo {

// One clip of a file, or several pictures that are a frame each.
struct ClipPlace {
  std::vector<ArtFile*> files;
  std::string clip;
};

// `read` reads a file that has not been read. Throws an Error where the name is ambiguous, or where nothing gives it
// but a broken file might have.
std::optional<ClipPlace> search_name(std::string_view name, const ArtIndex& index, FunctionRef<void(ArtFile&)> read);

// "a/b/c", "a/b" and "a": the names of the files that a clip could be in.
std::vector<std::string_view> enclosing_names(std::string_view name);

}  // namespace salvo
