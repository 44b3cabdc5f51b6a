#include <xxhash.h>

#include <algorithm>
#include <salvo/core/data_file.hpp>

#include "core/data_version.hpp"
#include "core/files.hpp"

namespace salvo {
namespace {

// Line by line, so that a checkout with Windows' line endings has the same hash.
std::uint64_t hash_lines(std::string_view text, std::uint64_t hash) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    hash = XXH3_64bits_withSeed(line.data(), line.size(), hash);
  }
  return hash;
}

}  // namespace

DataSource::DataSource(const std::filesystem::path& folder)
    : read_([folder](const std::string& name) { return read_file(folder / name, most_bytes); }) {}

std::string DataSource::read(std::string_view name) {
  std::string bytes = read_(beside("", name));
  hash_ = hash_lines(bytes, hash_ + 1);
  return bytes;
}

std::string DataSource::beside(std::string_view file, std::string_view relative) {
  const auto portable = [](std::string_view name) {
    std::string text(name);
    std::ranges::replace(text, '\\', '/');
    return std::filesystem::path(text);
  };
  return (portable(file).parent_path() / portable(relative)).lexically_normal().generic_string();
}

std::shared_ptr<const DataVersion> DataVersion::of(const AnyDataFile& file) {
  return file.version_ && file.version_->is_for(file) ? file.version_ : nullptr;
}

const void* AnyDataFile::value() const {
  if (version_ && version_->is_for(*this)) return version_->value.get();
  if (path_.empty()) fail("a setting that should name a file is empty");
  throw DataNotRead(path_ + ": it has not been read; a DataFile must be in the game's settings, and in their `fields`");
}

std::uint64_t AnyDataFile::hash() const { return version_ && version_->is_for(*this) ? version_->hash : 0; }

void Fields::on_file(std::string_view name, AnyDataFile& file, const FieldInfo& info) {
  on_value(name, &file.path_, info);
}

}  // namespace salvo
