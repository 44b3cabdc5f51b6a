// One reading of a DataFile. Settings, snapshots and recordings share it, so a rewind brings back what an edit
// replaced.
#pragma once

#include <salvo/core/data_file.hpp>
#include <salvo/core/error.hpp>

#include "core/file_watch.hpp"

namespace salvo {

// Thrown on using a DataFile that no session has read yet, as a `check` does in a preset.
class DataNotRead : public Error {
 public:
  using Error::Error;
};

struct DataVersion {
  std::string path;
  AnyDataFile::Read read = nullptr;  // which also stands for the type of `value`
  std::shared_ptr<const void> value;
  std::uint64_t hash = 0;
  std::size_t file_bytes = 0;  // of all the files that were read for it
  FileWatch watch;             // of the same files

  static DataVersion unread(const AnyDataFile& file) { return {.path = file.path_, .read = file.read_}; }
  static std::shared_ptr<const DataVersion> of(const AnyDataFile& file);  // null until its present path has been read
  static void give(AnyDataFile& file, std::shared_ptr<const DataVersion> version) {
    file.version_ = std::move(version);
  }

  bool is_for(const AnyDataFile& file) const { return path == file.path_ && read == file.read_; }
};

}  // namespace salvo
