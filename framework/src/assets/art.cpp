#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <salvo/assets/art.hpp>
#include <salvo/assets/file_watch.hpp>
#include <salvo/core/profile.hpp>

#include "assets/clip_names.hpp"
#include "assets/timeline.hpp"

namespace salvo {
namespace {

// Each name has a ClipId for each of these, in this order.
constexpr std::array<std::string_view, 4> suffixes{"", ":loop", ":once", ":pingpong"};

std::array<Artwork::Clip, suffixes.size()> ways_to_play(const Artwork::Clip& clip) {
  Artwork::Clip loop = clip, once = clip;
  loop.plays = 0;
  once.plays = 1;
  Artwork::Clip ping_pong = loop;
  make_ping_pong(ping_pong);
  return {clip, std::move(loop), std::move(once), std::move(ping_pong)};
}

// The name without its suffix, and which suffix that was.
std::pair<std::string_view, ClipId> split_suffix(std::string_view name) {
  for (ClipId way = 1; way < suffixes.size(); ++way) {
    if (name.ends_with(suffixes[way])) return {name.substr(0, name.size() - suffixes[way].size()), way};
  }
  return {name, 0};
}

// The id of every frame, piece after piece.
std::vector<FrameId> pack(const std::vector<NamedArtwork>& pieces, Atlas& atlas) {
  std::vector<AtlasPicture> pictures;
  for (const NamedArtwork& piece : pieces) {
    for (const Artwork::Frame& frame : piece.artwork.frames) {
      pictures.push_back({.image = frame.image, .pivot = frame.pivot, .density = frame.density});
    }
  }
  return atlas.add_all(pictures);
}

}  // namespace

// A file or folder that was loaded.
struct Art::Origin {
  std::optional<std::string> name;  // none for a folder whose files name themselves
  std::filesystem::path path;
  ImportOptions options;
  FileWatch watch;
  std::string error;
};

struct Art::Catalog {
  std::map<std::string, ClipId, std::less<>> clips;
  KnownTables tables;
  std::vector<Origin> origins;
  std::vector<std::string> errors;
};

Art::Art(const AtlasOptions& options) : atlas_(options), catalog_(std::make_unique<Catalog>()) {}
Art::Art(Art&&) noexcept = default;
Art& Art::operator=(Art&&) noexcept = default;
Art::~Art() = default;

void Art::load_folder(const std::filesystem::path& folder) {
  Origin origin{.path = folder};
  read(origin);
  catalog_->origins.push_back(std::move(origin));
}

void Art::load(std::string_view name, const std::filesystem::path& path, const ImportOptions& options) {
  Origin origin{std::string(name), path, options};
  read(origin);
  catalog_->origins.push_back(std::move(origin));
}

void Art::add(std::string_view name, const Artwork& artwork) {
  within(name, [&] { bind({{std::string(name), std::string(name), artwork}}); });
}

void Art::add(std::string_view name, const Image& image, vec2 pivot) {
  add(name, Artwork{.frames = {{.image = image, .pivot = pivot}}});
}

void Art::read(Origin& origin) {
  const Zone zone("load art");
  origin.watch = {};
  std::vector<NamedArtwork> pieces;
  if (origin.name) {
    ImportOptions options = origin.options;
    options.watch = &origin.watch;
    pieces.push_back({*origin.name, origin.path.string(), load_artwork(origin.path, options)});
  } else {
    Budget budget;
    if (!std::filesystem::exists(origin.path)) fail("{}: cannot read: No such file or directory", origin.path.string());
    Source source = open_folder(origin.path, budget, &origin.watch);
    pieces = read_collection(source, budget);
  }
  within(origin.path.string(), [&] { bind(pieces); });
}

void Art::bind(const std::vector<NamedArtwork>& pieces) {
  const std::map<std::string, PieceClip> named = name_clips(pieces);
  const std::vector<FrameId> ids = pack(pieces, atlas_);
  std::vector<std::span<const FrameId>> ids_of_piece;
  for (std::size_t first = 0; const NamedArtwork& piece : pieces) {
    ids_of_piece.push_back(std::span(ids).subspan(first, piece.artwork.frames.size()));
    first += piece.artwork.frames.size();
  }

  static std::atomic<std::uint32_t> revisions = 0;
  revision_ = ++revisions;
  std::vector<ClipTiming> timings;
  for (const auto& entry : named) {
    const PieceClip& found = entry.second;
    within(fmt::format("clip '{}'", entry.first), [&] {
      for (const Artwork::Clip& clip : ways_to_play(found.clip)) {
        timings.push_back(
            add_timeline(pieces[found.piece].artwork, clip, ids_of_piece[found.piece], tick_frames_, catalog_->tables));
      }
    });
  }

  // Names change only now that nothing can fail.
  auto next = timings.begin();
  for (const auto& entry : named) {
    const auto [clip, is_new] = catalog_->clips.try_emplace(entry.first, static_cast<ClipId>(timings_.size()));
    if (is_new) timings_.resize(timings_.size() + suffixes.size());
    std::copy_n(next, suffixes.size(), timings_.begin() + clip->second);
    next += suffixes.size();
  }
}

bool Art::reload() {
  bool changed = false;
  for (Origin& origin : catalog_->origins) {
    if (!origin.watch.changed()) continue;
    changed = true;
    try {
      read(origin);
      origin.error.clear();
    } catch (const Error& error) {
      origin.error = error.what();
    }
  }
  if (!changed) return false;
  catalog_->errors.clear();
  for (const Origin& origin : catalog_->origins) {
    if (!origin.error.empty()) catalog_->errors.push_back(origin.error);
  }
  return true;
}

std::span<const std::string> Art::reload_errors() const { return catalog_->errors; }

std::optional<ClipId> Art::find(std::string_view name) const {
  const auto [plain, way] = split_suffix(name);
  const auto clip = catalog_->clips.find(plain);
  if (clip == catalog_->clips.end()) return std::nullopt;
  return clip->second + way;
}

ClipId Art::clip(std::string_view name) const {
  if (const std::optional<ClipId> found = find(name)) return *found;
  const std::string plain(split_suffix(name).first);
  std::vector<std::string> known = names();
  // For the bare name of a file with several clips, the likely answer is one of them, however long its name.
  const auto is_inside = [&](const std::string& other) { return other.starts_with(plain + '/'); };
  if (std::ranges::any_of(known, is_inside)) std::erase_if(known, std::not_fn(is_inside));
  fail("{}", unknown_name("clip", plain, known));
}

std::vector<std::string> Art::names() const {
  std::vector<std::string> all;
  all.reserve(catalog_->clips.size());
  for (const auto& entry : catalog_->clips) all.push_back(entry.first);
  return all;
}

}  // namespace salvo
