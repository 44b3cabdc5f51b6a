#include "assets/art/source.hpp"

#include <algorithm>

#include "assets/names.hpp"
#include "core/file_watch.hpp"
#include "core/files.hpp"

namespace salvo {
namespace {

std::string_view shared_folder(const std::vector<ZipMember>& members) {
  std::string_view shared = members.empty() ? "" : folder_of(members[0].name);
  for (const ZipMember& member : members) {
    while (!member.name.starts_with(shared)) shared = folder_of(shared.substr(0, shared.size() - 1));
  }
  return shared;
}

}  // namespace

Source::Source(AssetFiles files, const std::vector<std::string>& names, Budget& budget, FileWatch* watch)
    : files_(std::move(files)), budget_(budget), watch_(watch) {
  for (const std::string& name : names) add(name);
}

Source::Source(std::vector<ZipMember> members, Budget& budget)
    : members_(std::move(members)), kind_(Kind::stored_archive), budget_(budget) {
  budget.check_count(members_.size(), "files");
  const std::size_t wrapper = shared_folder(members_).size();
  for (const ZipMember& member : members_) {
    if (std::ranges::count(member.name, '/') > budget.limits().nesting) {
      fail("folders nested deeper than the limit of {}", budget.limits().nesting);
    }
    if (member.stat.compressed) kind_ = Kind::compressed_archive;
    add(member.name.substr(wrapper));
  }
}

std::string Source::read(std::size_t file) {
  known_[file].was_read = true;
  if (watch_) watch_->add(files_.path(name(file)));
  const std::unique_ptr<FileStream> stream = kind_ == Kind::folder ? files_.open(name(file)) : members_[file].open();
  within(place(file), [&] { budget_.take_bytes(stream->size()); });
  return stream->read_rest();
}

std::optional<std::size_t> Source::find(const std::string& name) {
  if (const auto file = exact_.find(name); file != exact_.end()) return file->second;
  if (files_.stat(name)) {
    // On a disk that ignores letter case, it may be a known file.
    const auto alike = folded_.find(lower_case(name));
    const bool known = alike != folded_.end() && same_file(files_.path(name), files_.path(known_[alike->second].name));
    return known ? alike->second : add(name);
  }
  if (const std::string folder(folder_of(name)); searched_folders_.insert(folder).second) {
    for (const std::string& other : (files_ / folder).list(0, watch_).files) {
      if (!exact_.contains(folder + other)) add(folder + other);
    }
  }
  if (const auto file = folded_.find(lower_case(name)); file != folded_.end()) return file->second;
  return std::nullopt;
}

std::size_t Source::add(const std::string& name) {
  exact_.try_emplace(name, known_.size());
  folded_.try_emplace(lower_case(name), known_.size());
  known_.push_back({name});
  return known_.size() - 1;
}

Source open_folder(const std::filesystem::path& folder, Budget& budget, FileWatch* watch) {
  const AssetFiles files = folder;
  const FileList list = files.list(budget.limits().nesting, watch);
  for (const auto& [name, cause] : list.skipped) {
    if (name.empty() || name.ends_with('/')) fail("{}: {}", files.path(name).string(), cause);
  }
  within(folder.string(), [&] { budget.check_count(list.files.size() + list.folders.size(), "files"); });
  return {files, list.files, budget, watch};
}

Source open_file(const std::filesystem::path& file, Budget& budget, FileWatch* watch) {
  return {file.has_parent_path() ? file.parent_path() : ".", {file.filename().string()}, budget, watch};
}

}  // namespace salvo
