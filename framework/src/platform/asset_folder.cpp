#include <salvo/platform/asset_folder.hpp>

namespace salvo {

std::filesystem::path find_assets(const std::filesystem::path& folder) {
  std::error_code ignored;
  std::filesystem::path place = std::filesystem::read_symlink("/proc/self/exe", ignored);
  for (int level = 0; level < 4; ++level) {
    place = place.parent_path();
    if (std::filesystem::is_directory(place / folder, ignored)) return place / folder;
    for (const std::filesystem::path& bundle : {place / folder, (place / folder) += ".zip"}) {
      if (std::filesystem::is_regular_file(bundle, ignored)) return bundle;
    }
  }
  return {};
}

}  // namespace salvo
