#include "assets/art/picture_files.hpp"

#include <salvo/core/profile.hpp>

#include "assets/art/importers.hpp"
#include "assets/art/origin.hpp"
#include "assets/art/pictures.hpp"

namespace salvo {

void PictureFiles::add_folder(AssetFiles folder, Reach reach) {
  std::erase_if(folders_,
                [&](const auto& older) { return !folder.path().empty() && older.first.path() == folder.path(); });
  folders_.emplace(folders_.begin(), std::move(folder), reach);
  entries_.clear();
  ++revision_;
}

const std::shared_ptr<const Image>& PictureFiles::get(std::string_view file) {
  auto entry = entries_.find(file);
  if (entry == entries_.end()) {
    entry = entries_.emplace(file, Entry{}).first;
    read(entry->first, entry->second);
  }
  if (!entry->second.image) fail("{}", entry->second.error);
  return entry->second.image;
}

void PictureFiles::read(const std::string& file, Entry& entry) const {
  const Zone zone("load art");
  entry.watch = {};
  entry.error = error_from([&] { entry.image = std::make_shared<const Image>(decode(file, entry.watch)); });
}

Image PictureFiles::decode(const std::string& file, FileWatch& watch) const {
  Budget budget;
  if (is_data_uri(file)) return within("the map's own picture", [&] { return read_data_uri(file, budget); });
  if (folders_.empty()) fail("{}: the map's picture cannot be read: there is no asset folder", file);
  // A map that was saved on Windows may have the drive's letter.
  const bool outside = file.starts_with("../") || file.starts_with('/') || file.find(":/") == 1;
  for (const auto& [folder, reach] : folders_) {
    if (outside && reach == Reach::inside) {
      fail("{}: the map's picture is outside the game's asset folder, so it would not be shipped with the game", file);
    }
    watch.add(folder.path(file));
    Source source(folder, {}, budget, &watch);
    const std::optional<std::size_t> found = source.find(file);
    if (!found) continue;
    const std::string bytes = source.read(*found);
    if (is_picture(bytes)) return within(source.place(*found), [&] { return read_picture(bytes, budget); });
    return std::move(read_artwork(source, *found, bytes, {}, budget).frames[0].image);
  }
  fail("{}: the map's picture is missing", folders_[0].first.path(file).string());
}

bool PictureFiles::reload() {
  const std::uint32_t before = revision_;
  for (auto& [file, entry] : entries_) {
    if (!entry.watch.changed()) continue;
    read(file, entry);
    ++revision_;
  }
  return revision_ != before;
}

void PictureFiles::add_errors(std::set<std::string>& errors) const {
  for (const auto& [file, entry] : entries_) {
    if (entry.image && !entry.error.empty()) errors.insert(entry.error);
  }
}

std::vector<std::filesystem::path> PictureFiles::files() const {
  std::vector<std::filesystem::path> all;
  for (const auto& [file, entry] : entries_) {
    for (std::filesystem::path& path : entry.watch.files()) all.push_back(std::move(path));
  }
  return all;
}

}  // namespace salvo
