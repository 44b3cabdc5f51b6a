#include "assets/source.hpp"

#include <algorithm>
#include <salvo/assets/file_watch.hpp>
#include <salvo/core/files.hpp>
#include <set>

#include "assets/names.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;

class Disk : public Source {
 public:
  Disk(const fs::path& root, Budget& budget, FileWatch* watch)
      : Source((root / "").string()), root_(root), budget_(budget), watch_(watch) {}

  using Source::add;
  Kind kind() const override { return Kind::folder; }

  std::optional<std::size_t> find(const std::string& name) override {
    const std::string folder(folder_of(name));
    std::error_code missing;
    if (!listed_.contains(folder) && fs::is_directory(root_ / folder / ".", missing)) list(folder);
    return Source::find(name);
  }

  void list_all(const std::string& folder, int depth) {
    const int nesting = budget_.limits().nesting;
    if (depth > nesting) fail("{}: folders nested deeper than the limit of {}", (root_ / folder).string(), nesting);
    for (const std::string& inner : list(folder)) list_all(inner, depth + 1);
  }

 private:
  // Adds the files of one folder, and returns the folders in it.
  std::vector<std::string> list(const std::string& folder) {
    const fs::path path = root_.empty() && folder.empty() ? "." : root_ / folder;
    listed_.insert(folder);
    if (watch_) watch_->add(path);
    std::vector<std::string> files, folders;
    std::error_code error, unknown;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      if (is_clutter(name)) continue;
      if (entry->is_directory(unknown)) folders.push_back(folder + name + '/');
      if (entry->is_regular_file(unknown)) files.push_back(folder + name);
      within(path.string(), [&] { budget_.check_count(++entries_, "files"); });
    }
    if (error) fail("{}: cannot read: {}", path.string(), error.message());
    std::ranges::sort(files);
    std::ranges::sort(folders);
    for (std::string& file : files) add(std::move(file));
    return folders;
  }

  std::string fetch(std::size_t file) override {
    const fs::path path = root_ / name(file);
    if (watch_) watch_->add(path);
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path, unknown);
    if (!unknown) within(path.string(), [&] { budget_.take_bytes(size); });
    return read_file(path, budget_.limits().bytes);
  }

  fs::path root_;
  Budget& budget_;
  FileWatch* watch_;
  std::set<std::string> listed_;
  std::size_t entries_ = 0;
};

}  // namespace

std::string Source::read(std::size_t file) {
  files_[file].was_read = true;
  return fetch(file);
}

std::optional<std::size_t> Source::find(const std::string& name) {
  if (const auto file = exact_.find(name); file != exact_.end()) return file->second;
  if (const auto file = folded_.find(lower_case(name)); file != folded_.end()) return file->second;
  return std::nullopt;
}

void Source::add(std::string name) {
  exact_.try_emplace(name, files_.size());
  folded_.try_emplace(lower_case(name), files_.size());
  files_.push_back({std::move(name)});
}

std::unique_ptr<Source> open_folder(const fs::path& folder, Budget& budget, FileWatch* watch) {
  auto disk = std::make_unique<Disk>(folder, budget, watch);
  disk->list_all("", 0);
  return disk;
}

std::unique_ptr<Source> open_file(const fs::path& file, Budget& budget, FileWatch* watch) {
  auto disk = std::make_unique<Disk>(file.parent_path(), budget, watch);
  disk->add(file.filename().string());
  return disk;
}

}  // namespace salvo
