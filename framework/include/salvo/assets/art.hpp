// A game's art: named clips whose frames are in one atlas.
//
// A file's name, without its extension, names its clips:
//   "coin"        a still, or the only clip of coin.gif
//   "hero/run"    the clip "run" of hero.json
//   "tiles/7"     one frame, by its name or, in a file that names none, its number
//   "boom:once"   any of these played another way: ":once", ":loop" or ":pingpong"
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <salvo/assets/artwork.hpp>
#include <salvo/assets/files.hpp>
#include <salvo/detail/atlas.hpp>
#include <salvo/detail/clip_timing.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

class PictureFiles;

using ClipId = std::uint32_t;  // stays valid, and keeps its name, when art is added or reloaded

// A folder's files are read when first used, even through a const Art, so only one thread at a time may use it.
class Art {
 public:
  explicit Art(const AtlasOptions& options = {});
  Art(Art&&) noexcept;
  Art& operator=(Art&&) noexcept;
  ~Art();

  // Lists the art in a folder or bundle and below it, and reads none yet. "enemies/bat.png" is "enemies/bat".
  void load_folder(const AssetFiles& folder);
  void load(std::string_view name, const std::filesystem::path& path, const ImportOptions& options = {});
  // Art made by the program. Clips that have these names already are replaced, and their frames freed.
  void add(std::string_view name, const Artwork& artwork);
  void add(std::string_view name, const Image& image, vec2 pivot = {0.5F, 0.5F});
  void warm()
      const;  // reads each folder's smallest files, about 4 million pixels, ahead of their use; a Canvas calls it

  // Reads again each file in use that has changed, notes new ones, and says whether there were any. A broken one keeps
  // its last good version. It asks the file system about each of them, so call it a few times a second at most.
  bool reload();
  std::span<const std::string> reload_errors() const;  // a line for each that is broken now

  // For both, a name that is ambiguous or whose file turns out to be broken is an Error.
  ClipId clip(std::string_view name) const;  // reads its frames; an unknown name is an Error that gives the nearest
  std::optional<ClipId> find(std::string_view name) const;  // reads only a file that names its own clips
  std::vector<std::string> names() const;                   // sorted; it reads every file that names its own clips

  FrameId frame(ClipId clip, std::uint32_t age) const {
    const std::uint32_t tick = timing(clip).index(age);
    return tables_->tick_frames[tick];
  }
  bool finished(ClipId clip, std::uint32_t age) const { return age > timing(clip).last_age; }

  std::size_t clip_count() const { return tables_->timings.size(); }  // every ClipId given so far is below it
  const ClipTiming& timing(ClipId clip) const {
    if (tables_->timings[clip].period == 0) [[unlikely]]
      read_frames(clip);
    return tables_->timings[clip];
  }
  std::span<const FrameId> tick_frames() const { return tables_->tick_frames; }  // valid until art is next read
  // Rises when a clip is replaced, but not when one is first read. Unique to this Art.
  std::uint32_t revision() const { return tables_->revision; }

  PictureFiles& pictures() const;  // those that tile maps name; only for Salvo's own code
  Atlas& atlas() { return *tables_->atlas; }
  const Atlas& atlas() const { return *tables_->atlas; }

 private:
  // The part of the library that drawing reads without a call.
  struct Tables {
    std::vector<ClipTiming> timings;  // with a period of 0 until the clip's frames are read
    std::vector<FrameId> tick_frames;
    Atlas* atlas = nullptr;
    std::uint32_t revision = 0;
  };
  struct Library;
  void read_frames(ClipId clip) const;

  std::unique_ptr<Library> library_;
  const Tables* tables_;
};

}  // namespace salvo
