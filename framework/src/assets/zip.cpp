#include <zip.h>

#include <algorithm>
#include <vector>

#include "assets/names.hpp"
#include "assets/source.hpp"

namespace salvo {
namespace {

class Zip : public Source {
 public:
  Zip(std::string_view bytes, Budget& budget) : budget_(budget) {
    open(bytes);
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
    budget.check_count(count, "files");
    std::vector<std::string> names;
    for (zip_uint64_t index = 0; index < count; ++index) {
      zip_stat_t entry;
      if (zip_stat_index(archive_.get(), index, 0, &entry) != 0) fail("damaged ZIP: {}", zip_strerror(archive_.get()));
      std::string name = entry.name;
      std::ranges::replace(name, '\\', '/');
      if (std::ranges::count(name, '/') > budget.limits().nesting) {
        fail("folders nested deeper than the limit of {}", budget.limits().nesting);
      }
      if (name.empty() || name.ends_with('/') || is_clutter(name)) continue;
      budget.take_bytes(entry.size);
      if (entry.comp_method != ZIP_CM_STORE) kind_ = Kind::compressed_archive;
      entries_.push_back({index, entry.size});
      names.push_back(std::move(name));
    }
    const std::size_t wrapper = shared_folder(names).size();
    for (const std::string& name : names) add(name.substr(wrapper));
  }

  Kind kind() const override { return kind_; }

 private:
  struct Entry {
    zip_uint64_t index, size;
    bool fetched = false;
  };

  static std::string_view shared_folder(const std::vector<std::string>& names) {
    std::string_view shared = names.empty() ? "" : folder_of(names[0]);
    for (const std::string& name : names) {
      while (!name.starts_with(shared)) shared = folder_of(shared.substr(0, shared.size() - 1));
    }
    return shared;
  }

  void open(std::string_view bytes) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    if (source) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    const std::string cause = zip_error_code_zip(&error) == ZIP_ER_NOZIP ? "it has no index, and may be cut short"
                                                                         : zip_error_strerror(&error);
    zip_error_fini(&error);
    if (archive_) return;
    zip_source_free(source);
    fail("damaged ZIP: {}", cause);
  }

  std::string fetch(std::size_t file) override {
    Entry& entry = entries_[file];
    if (std::exchange(entry.fetched, true)) budget_.take_bytes(entry.size);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                    zip_fclose);
    if (!stream) fail("{}: cannot unpack: {}", name(file), zip_strerror(archive_.get()));
    std::string bytes(entry.size, '\0');
    const zip_int64_t count = zip_fread(stream.get(), bytes.data(), bytes.size());
    // The checksum is compared only on reading past the end.
    char extra = 0;
    const zip_int64_t more = zip_fread(stream.get(), &extra, 1);
    if (count < 0 || more < 0) fail("{}: cannot unpack: {}", name(file), zip_file_strerror(stream.get()));
    if (count != std::ssize(bytes) || more > 0) fail("{}: cannot unpack: it is not the size stated", name(file));
    return bytes;
  }

  Budget& budget_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
  std::vector<Entry> entries_;
  Kind kind_ = Kind::stored_archive;
};

}  // namespace

std::unique_ptr<Source> open_zip(std::string_view bytes, Budget& budget) {
  return std::make_unique<Zip>(bytes, budget);
}

}  // namespace salvo
