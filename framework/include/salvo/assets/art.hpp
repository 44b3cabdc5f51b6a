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
#include <salvo/assets/atlas.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

struct NamedArtwork;

using ClipId = std::uint32_t;  // stays valid, and keeps its name, when art is added or reloaded

// Where a clip's frames are in Art::tick_frames(). An age is the number of ticks since the clip started.
struct ClipTiming {
  static constexpr std::uint32_t endless = 0xFFFF'FFFF;

  std::uint32_t first = 0;
  std::uint32_t period = 1;          // 1 for a still
  std::uint32_t last_age = endless;  // the clip's last tick; it has finished after that, and holds its frame

  constexpr std::uint32_t index(std::uint32_t age) const { return first + (age < last_age ? age : last_age) % period; }
};

class Art {
 public:
  explicit Art(const AtlasOptions& options = {});
  Art(Art&&) noexcept;
  Art& operator=(Art&&) noexcept;
  ~Art();

  // Loads all the art in a folder and below it, and leaves other files alone. "enemies/bat.png" is "enemies/bat".
  void load_folder(const std::filesystem::path& folder);
  void load(std::string_view name, const std::filesystem::path& path, const ImportOptions& options = {});
  // Art made by the program. Clips that have these names already are replaced.
  void add(std::string_view name, const Artwork& artwork);
  void add(std::string_view name, const Image& image, vec2 pivot = {0.5F, 0.5F});

  // Loads again each file or folder in which something has changed, and says whether there was one. A broken one keeps
  // its last good version. It asks the file system about every file, so call it a few times a second at most.
  bool reload();
  std::span<const std::string> reload_errors() const;  // a line for each that is broken now

  ClipId clip(std::string_view name) const;  // an unknown name is an Error that gives the nearest known one
  std::optional<ClipId> find(std::string_view name) const;
  std::vector<std::string> names() const;  // sorted

  FrameId frame(ClipId clip, std::uint32_t age) const { return tick_frames_[timings_[clip].index(age)]; }
  bool finished(ClipId clip, std::uint32_t age) const { return age > timings_[clip].last_age; }

  std::size_t clip_count() const { return timings_.size(); }  // every ClipId is below it
  const ClipTiming& timing(ClipId clip) const { return timings_[clip]; }
  std::span<const FrameId> tick_frames() const { return tick_frames_; }
  std::uint32_t revision() const { return revision_; }  // rises when a clip is added or replaced; unique to this Art

  Atlas& atlas() { return atlas_; }
  const Atlas& atlas() const { return atlas_; }

 private:
  struct Catalog;
  struct Origin;
  void read(Origin& origin);
  void bind(const std::vector<NamedArtwork>& pieces);

  Atlas atlas_;
  std::vector<ClipTiming> timings_;
  std::vector<FrameId> tick_frames_;
  std::uint32_t revision_ = 0;
  std::unique_ptr<Catalog> catalog_;
};

}  // namespace salvo
