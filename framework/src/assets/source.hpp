// Where importers get their bytes: a folder on disk, or a ZIP archive in memory.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "assets/budget.hpp"
#include "assets/files/store.hpp"

namespace salvo {

// Files are known by their index. Their names are relative, with forward slashes.
class Source {
 public:
  enum class Kind { folder, stored_archive, compressed_archive };

  virtual ~Source() = default;

  std::size_t size() const { return files_.size(); }
  const std::string& name(std::size_t file) const { return files_[file].name; }
  std::string place(std::size_t file) const { return prefix_ + name(file); }  // for messages
  bool was_read(std::size_t file) const { return files_[file].was_read; }
  std::string read(std::size_t file);  // its errors name the file

  virtual Kind kind() const = 0;
  // Prefers the exact name, then takes one that differs only in letter case.
  virtual std::optional<std::size_t> find(const std::string& name);

 protected:
  explicit Source(std::string prefix = {}) : prefix_(std::move(prefix)) {}
  void add(std::string name);
  virtual std::string fetch(std::size_t file) = 0;

 private:
  struct File {
    std::string name;
    bool was_read = false;
  };

  std::string prefix_;
  std::deque<File> files_;  // so that a name stays where it is while others are found
  std::unordered_map<std::string, std::size_t> exact_, folded_;
};

// Knows every file in `folder` and below it.
std::unique_ptr<Source> open_folder(const std::filesystem::path& folder, Budget& budget, FileWatch* watch);
// Knows `file` as file 0, and finds others beside it when asked.
std::unique_ptr<Source> open_file(const std::filesystem::path& file, Budget& budget, FileWatch* watch);
// `bytes` must outlive it. A folder that wraps every entry is left out of their names.
std::unique_ptr<Source> open_zip(std::string_view bytes, Budget& budget);

}  // namespace salvo
