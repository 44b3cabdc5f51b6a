// Files that a game's rules read, such as maps and bullet patterns. A setting names one in the game's asset folder:
//
//   struct Settings {
//     salvo::DataFile<salvo::TileMap> level{"maps/cave.tmx"};
//     void fields(auto& f) { f("level", level); }
//   };
//
// It is read before the game starts, and again when it is edited. Replays and saved runs name its content by a hash.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <salvo/core/fields.hpp>
#include <string>
#include <string_view>

namespace salvo {

// Where a type of data gets its file from, and any others that the file names. Names have forward slashes.
class DataSource {
 public:
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;  // in one file

  explicit DataSource(const std::filesystem::path& folder);  // names are relative to it
  explicit DataSource(std::function<std::string(const std::string& name)> read) : read_(std::move(read)) {}

  std::string read(std::string_view name);      // the file's bytes, or an Error that names it
  std::uint64_t hash() const { return hash_; }  // of all that has been read, whatever its line endings and BOM

  // The name of a file that `file` refers to as `relative`: "maps/a.tmx" and "../art/b.png" give "art/b.png".
  static std::string beside(std::string_view file, std::string_view relative);

 private:
  std::function<std::string(const std::string&)> read_;
  std::uint64_t hash_ = 0;
};

struct DataVersion;  // a file as it was once read

// A DataFile without its type.
class AnyDataFile {
 public:
  const std::string& path() const { return path_; }
  explicit operator bool() const { return !path_.empty(); }  // an empty path names no file
  std::uint64_t hash() const;                                // of its content, which an edit changes; 0 for no file

 protected:
  using Read = std::shared_ptr<const void> (*)(DataSource&, std::string_view);

  AnyDataFile(std::string path, Read read) : path_(std::move(path)), read_(read) {}
  const void* value() const;

 private:
  friend class Fields;
  friend struct DataVersion;

  std::string path_;
  Read read_;
  std::shared_ptr<const DataVersion> version_;
};

// A setting that names a file, and gives what it holds. T has `static T read(DataSource&, std::string_view name)`.
// Keep no pointer into it beyond a tick: an edit replaces it.
template <class T>
class DataFile : public AnyDataFile {
 public:
  DataFile(std::string path = {}) : AnyDataFile(std::move(path), read_shared) {}
  DataFile(const char* path) : DataFile(std::string(path)) {}

  const T& operator*() const { return *static_cast<const T*>(value()); }  // an Error when it names no file
  const T* operator->() const { return &**this; }

 private:
  static std::shared_ptr<const void> read_shared(DataSource& source, std::string_view name) {
    return std::make_shared<const T>(T::read(source, name));
  }
};

}  // namespace salvo
