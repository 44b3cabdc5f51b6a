// Where every asset comes from: a folder, or a bundle, which is one ZIP file.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

class FileStore;
class FileWatch;

// One open file. It may outlive its AssetFiles, and any one thread at a time may use it.
class FileStream {
 public:
  virtual ~FileStream() = default;

  std::uint64_t size() const { return size_; }
  std::uint64_t position() const { return position_; }
  void seek(std::uint64_t position) { position_ = position; }  // past the end, there is nothing to read
  // Gives fewer than `count` bytes only at the end. Throws an Error that names the file, so catch it in a C callback.
  std::size_t read(void* into, std::size_t count);
  std::string read_rest();

 protected:
  explicit FileStream(std::uint64_t size) : size_(size) {}
  virtual std::size_t read_at(std::uint64_t position, char* into, std::size_t count) = 0;  // within size()

 private:
  std::uint64_t size_, position_ = 0;
};

struct FileStat {
  std::uint64_t size = 0;
  std::filesystem::file_time_type written;  // never changes in a bundle
  bool compressed = false;                  // a stream then keeps in memory as much as it has reached
  bool operator==(const FileStat&) const = default;
};

// Each list is sorted, and leaves out hidden files and what macOS adds to an archive.
struct FileList {
  struct Skipped {
    std::string name, cause;
  };
  std::vector<std::string> files;
  std::vector<std::string> folders;  // those that were searched, each with its final slash
  std::vector<Skipped> skipped;      // dangling links, and folders that are unreadable or past a limit
};

// A file's name is relative, with forward slashes: "sounds/ui/click.ogg". Cheap to copy, and safe on any thread.
class AssetFiles {
 public:
  static constexpr int max_depth = 32;                // of folders in a list
  static constexpr std::size_t max_listed = 262'144;  // files and folders

  AssetFiles() = default;  // holds nothing, as do an empty path and a missing folder
  // A folder, a bundle, or a folder in a bundle: "game.zip/sounds". A damaged bundle is an Error.
  template <std::convertible_to<std::filesystem::path> Path>
  AssetFiles(const Path& path) : AssetFiles(at(path)) {}
  static AssetFiles unzip(std::string bytes, const std::filesystem::path& path = {});  // `path` is only for messages

  AssetFiles operator/(std::string_view folder) const;

  // Never throws. A depth of 0 looks in no subfolder. `watch` then tells when a file is added or removed.
  FileList list(int depth = max_depth, FileWatch* watch = nullptr) const;
  std::optional<FileStat> stat(std::string_view name) const;  // nothing for a folder or a missing file
  // These throw an Error that names the file.
  std::string read(std::string_view name, std::size_t max_bytes) const;
  std::unique_ptr<FileStream> open(std::string_view name) const;

  // For messages and for FileWatch: "assets/hero.png", or "game.zip/hero.png", which is not on the disk.
  std::filesystem::path path(std::string_view name = {}) const;

 private:
  static AssetFiles at(const std::filesystem::path& path);
  static AssetFiles bundle(const std::filesystem::path& file);
  std::string inner(std::string_view name) const;

  std::shared_ptr<const FileStore> store_;
  std::string folder_;  // within the store; empty, or with a final slash
};

}  // namespace salvo
