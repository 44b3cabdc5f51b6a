#include "core/asset_folder.hpp"

#include "core/system.hpp"

namespace salvo {
namespace {

std::filesystem::path find_near_program(const std::filesystem::path& relative, std::filesystem::file_type type) {
  std::error_code ignored;
  std::filesystem::path place = program_path();
  for (int level = 0; level < 4; ++level) {
    place = place.parent_path();
    if (std::filesystem::status(place / relative, ignored).type() == type) return place / relative;
  }
  return {};
}

}  // namespace

std::filesystem::path find_assets(const std::filesystem::path& folder) {
  std::filesystem::path found = find_near_program(folder, std::filesystem::file_type::directory);
  if (!found.empty()) return found;
  std::filesystem::path bundle = folder.has_filename() ? folder : folder.parent_path();
  if (bundle.extension() != ".zip") bundle += ".zip";
  return find_near_program(bundle, std::filesystem::file_type::regular);
}

}  // namespace salvo
