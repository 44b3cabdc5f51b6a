#include <salvo/assets/art.hpp>
#include <salvo/core/error.hpp>
#include <salvo/host/playable.hpp>

#include "core/shipped.hpp"
#include "platform/asset_folder.hpp"

namespace salvo {

std::filesystem::path Playable::assets() const {
  // Shipping has copied them to the usual place, wherever the author keeps them.
  if (shipped || rules.assets.empty()) return find_assets(std::filesystem::path("share/salvo") / rules.id);
  std::filesystem::path folder = find_assets(rules.assets);
  if (folder.empty()) fail("{}: there is no such asset folder beside the program or above it", rules.assets.string());
  return folder;
}

Art Playable::art() const {
  Art art;
  if (const std::filesystem::path folder = assets(); !folder.empty()) art.load_folder(folder);
  if (add_art) add_art(art);
  return art;
}

}  // namespace salvo
