#include <algorithm>

#include "assets/art/budget.hpp"
#include "assets/art/origin.hpp"

namespace salvo {
namespace {

class FileOrigin final : public ArtOrigin {
 public:
  FileOrigin(std::string_view name, std::filesystem::path path, const ImportOptions& options, FrameStore& store)
      : name_(name), path_(std::move(path)), options_(options), store_(store) {
    options_.watch = &watch_;
    read();
  }

  bool has(std::string_view name) override { return art_.has(name); }
  PackedClip clip(std::string_view name) override { return art_.clip(name); }

  void add_names(std::set<std::string>& names) override {
    for (const auto& named : art_.clips) names.insert(named.first);
  }

  bool reload() override {
    if (!watch_.changed()) return false;
    error_ = error_from([&] { read(); });
    return true;
  }

  bool is_replaced_by(const ArtOrigin& newer) const override {
    const auto* file = dynamic_cast<const FileOrigin*>(&newer);
    if (!file) return false;
    return (file->name_ == name_ && file->path_ == path_) ||
           std::ranges::all_of(art_.clips, [&](const auto& named) { return file->art_.has(named.first); });
  }

  void add_errors(std::set<std::string>& errors) override {
    if (!error_.empty()) errors.insert(error_);
  }

 private:
  void read() {
    watch_ = {};
    const Artwork artwork = load_artwork(path_, options_);
    art_ = within(path_.string(), [&] { return store_.pack(name_, artwork); });
  }

  std::string name_;
  std::filesystem::path path_;
  ImportOptions options_;
  FrameStore& store_;
  FileWatch watch_;
  PackedArtwork art_;
  std::string error_;
};

}  // namespace

std::unique_ptr<ArtOrigin> file_origin(std::string_view name, const std::filesystem::path& path,
                                       const ImportOptions& options, FrameStore& store) {
  return std::make_unique<FileOrigin>(name, path, options, store);
}

}  // namespace salvo
