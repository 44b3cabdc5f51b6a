// Tags and slices in Aseprite's JSON count the frames of the sprite, not those of the sheet. The two differ when an
// export leaves out empty frames, takes one tag, splits layers, tags or a grid, or packs several sprites. Only the
// frames' names can then say which is which. Unless the artist changes the pattern, a name is
//
//     title (layer) #tag number.aseprite
//
// with the layer and the tag only where they were split. The number counts from 0, within the tag if there is one, and
// counts the frames that were left out too.
#include "assets/art/aseprite_sheet.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <tuple>

#include "assets/art/tags_and_slices.hpp"
#include "assets/names.hpp"

namespace salvo {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// Finds which of many names a label holds as whole words: "run" in "hero_run", but not in "runner".
class NameFinder {
 public:
  void add(std::string_view name) { names_.insert(name); }
  bool has(std::string_view name) const { return names_.contains(name); }

  // The longest, and of those the last. Empty if there is none.
  std::string_view find_in(std::string_view label) const {
    constexpr std::size_t longest_searched = 256;
    if (has(label)) return label;
    if (names_.empty() || label.size() > longest_searched) return {};
    const auto in_word = [&](std::size_t at) {
      const auto letter = static_cast<unsigned char>(at < label.size() ? label[at] : ' ');
      return letter >= 0x80 || std::isalnum(letter);
    };
    std::string_view best;
    for (std::size_t begin = 0; begin < label.size(); ++begin) {
      if (begin > 0 && in_word(begin - 1)) continue;
      for (std::size_t end = begin + 1; end <= label.size(); ++end) {
        if (in_word(end)) continue;
        const std::string_view words = label.substr(begin, end - begin);
        const auto next = names_.lower_bound(words);
        if (next == names_.end() || !next->starts_with(words)) break;
        if (*next == words && words.size() >= best.size()) best = words;
      }
    }
    return best;
  }

 private:
  std::set<std::string_view> names_;
};

struct FrameName {
  std::string_view label;  // all but the number
  std::string_view title;  // only of a name in the usual pattern
  std::string_view layer, tag;
  std::optional<int> number;
  bool usual = false;      // in Aseprite's own pattern, so that its number counts from 0
  bool split_tag = false;  // with "#tag"
};

FrameName read_frame_name(std::string_view name, const NameFinder& tags, const NameFinder& layers) {
  const std::string_view stem = without_extension(name);
  const NumberedName numbered = split_number(name);
  FrameName read{.label = stem};
  // The digits in "hero #attack2" and "hero (Layer 1)" are part of a name.
  const std::size_t mark = stem.rfind('#');
  const bool ends_with_name = tags.has(stem) || (mark != nowhere && tags.has(stem.substr(mark + 1))) ||
                              (stem.ends_with(')') && !numbered.prefix.ends_with('('));
  if (numbered.number && *numbered.number < 1 << 24 && !ends_with_name) {
    read.label = numbered.label;
    read.number = static_cast<int>(*numbered.number);
  }
  const std::string extension = extension_of(name);
  read.usual = (extension == ".ase" || extension == ".aseprite") &&
               (!read.number || stem == fmt::format("{} {}", read.label, *read.number));

  std::string_view rest = read.label;
  const std::size_t hash = rest.rfind('#');
  read.split_tag = hash != nowhere && tags.has(rest.substr(hash + 1));
  if (read.split_tag) {
    read.tag = rest.substr(hash + 1);
    rest = rest.substr(0, hash - rest.substr(0, hash).ends_with(' '));
  }
  if (const std::size_t open = rest.find(" ("); open != nowhere && rest.ends_with(')')) {
    read.layer = rest.substr(open + 2, rest.size() - open - 3);
    rest = rest.substr(0, open);
  } else if (!read.split_tag) {
    read.tag = tags.find_in(rest);
    read.layer = layers.find_in(rest);
    if (read.layer == read.tag) read.layer = {};
  }
  if (read.usual && (read.split_tag || (read.tag.empty() && layers.find_in(rest).empty()))) read.title = rest;
  return read;
}

AsepriteTag read_tag(const Json& json) {
  return within(fmt::format("tag '{}'", json["name"].text), [&] {
    const std::string direction = lower_case(json["direction"].text);
    AsepriteTag tag{.name = json.string("name"),
                    .from = json.whole("from"),
                    .to = json.whole("to"),
                    .reverse = direction == "reverse" || direction == "pingpong_reverse",
                    .ping_pong = direction == "pingpong" || direction == "pingpong_reverse",
                    .repeat = json["repeat"] ? std::max(json.whole("repeat"), 0) : 0};
    if (tag.from < 0 || tag.to < tag.from) fail("frames {} to {} are not a range", tag.from, tag.to);
    return tag;
  });
}

Artwork::Slice read_slice(const Json& json) {
  const auto rectangle = [](const Json& sides) {
    return PixelRect{sides.whole("x"), sides.whole("y"), sides["w"] ? sides.whole("w") : 1,
                     sides["h"] ? sides.whole("h") : 1};
  };
  return within(fmt::format("slice '{}'", json["name"].text), [&] {
    Artwork::Slice slice{json["name"].text};
    for (const Json& item : json["keys"].items) {
      Artwork::Slice::Key key{item.whole("frame"), rectangle(item["bounds"])};
      if (const Json& center = item["center"]) key.center = rectangle(center);
      if (const Json& pivot = item["pivot"]) key.pivot = {pivot.whole("x"), pivot.whole("y")};
      slice.keys.push_back(key);
    }
    return slice;
  });
}

// Works out which frame of the sprite each frame of the sheet is, and from that the frames of each tag.
class SheetLayout {
 public:
  SheetLayout(const Json& root, const std::vector<Artwork::Frame>& frames, Budget& budget)
      : budget_(budget), places_(frames.size()) {
    const Json& meta = root["meta"];
    budget.check_count(meta["frameTags"].items.size(), "tags");
    for (const Json& tag : meta["frameTags"].items) tags_.push_back(read_tag(tag));
    NameFinder tag_names, layer_names;
    for (const AsepriteTag& tag : tags_) {
      tag_names.add(tag.name);
      tags_by_name_[tag.name].push_back(&tag);
      last_tagged_ = std::max(last_tagged_, tag.to);
    }
    for (const Json& layer : meta["layers"].items) layer_names.add(layer["name"].text);
    for (const Artwork::Frame& frame : frames) names_.push_back(read_frame_name(frame.name, tag_names, layer_names));

    const std::vector<Json>& items = root["frames"].items;
    for (std::size_t i = 0; i < std::min(items.size(), places_.size()); ++i)
      places_[i].corner = grid_cell_corner(items[i]);
    is_grid_ = std::ranges::any_of(places_, [](const SpritePlace& place) { return place.corner != ivec2(0); });
    for (SpritePlace& place : places_) place.is_cell = is_grid_;

    // Aseprite lists a sprite's tags in order, and each sprite's after those of the one before.
    tags_restart_ = !std::ranges::is_sorted(tags_, {}, &AsepriteTag::from);
    gather_tracks();
    for (Track& track : tracks_) place_frames(track);
  }

  std::span<const SpritePlace> places() const { return places_; }
  bool is_grid() const { return is_grid_; }
  bool has_several_sprites() const { return titles_.size() > 1 || tags_collide_; }

  void add_clips(Artwork& artwork) const {
    budget_.take_cels(std::uint64_t{tags_.size()} * tracks_.size());
    for (const AsepriteTag& tag : tags_) {
      within(fmt::format("tag '{}'", tag.name), [&] {
        bool first = true;
        for (const Track& track : tracks_) {
          const std::vector<int> frames = frames_of(tag, track);
          if (frames.empty()) continue;
          if (std::exchange(first, false)) add_tag_clip(tag, tag.name, frames, artwork, budget_);
          if (tracks_.size() > 1) add_tag_clip(tag, joined(track.name, tag.name), frames, artwork, budget_);
        }
      });
    }
    if (!is_grid_ || !tags_.empty() || tracks_.size() == places_.size()) return;
    for (const Track& track : tracks_) add_tag_clip({}, track.name, track.frames, artwork, budget_);
  }

 private:
  // The frames of one sprite, layer and cell.
  struct Track {
    std::string name;
    std::string_view title;
    std::vector<int> frames;                             // of the sheet, as are the values below
    std::map<const AsepriteTag*, std::vector<int>> own;  // those that are named after each tag
    std::map<int, int> named, unnamed;                   // by the sprite's frame: those named after a tag, and the rest
    bool split_tags = false;
  };

  void gather_tracks() {
    std::set<std::string_view> layers;
    std::map<std::pair<int, int>, std::size_t> cells;
    for (const FrameName& name : names_) {
      layers.insert(name.layer);
      if (!name.title.empty()) titles_.insert(name.title);
    }
    std::map<std::tuple<std::string_view, std::string_view, std::size_t>, std::size_t> track_of;
    for (int index = 0; const FrameName& name : names_) {
      const ivec2 corner = places_[index].corner;
      const std::size_t cell = cells.try_emplace({corner.x, corner.y}, cells.size()).first->second;
      const std::string_view title = titles_.size() > 1 ? name.title : "", layer = layers.size() > 1 ? name.layer : "";
      const auto [track, is_new] = track_of.try_emplace({title, layer, cell}, tracks_.size());
      if (is_new) tracks_.push_back({joined(joined(title, layer), is_grid_ ? std::to_string(cell) : ""), title});
      tracks_[track->second].frames.push_back(index++);
    }
  }

  bool follows(int frame, int before) const {
    const FrameName &name = names_[frame], &earlier = names_[before];
    return name.number && earlier.number && *name.number > *earlier.number;
  }

  bool has_gaps(std::span<const int> rising) const {
    return number_of(rising.back()) - number_of(rising.front()) >= std::ssize(rising);
  }

  int number_of(int frame) const { return names_[frame].number.value_or(0); }

  void place_frames(Track& track) {
    const std::vector<int>& frames = track.frames;
    const std::optional<int> origin = numbering_origin(frames);
    for (int position = 0; const int frame : frames) {
      places_[frame].frame = origin ? number_of(frame) - *origin : position++;
    }
    left_frames_out_ |= origin && places_[frames.back()].frame >= std::ssize(frames);

    // A run is frames with one label and rising numbers. Tags that share a name take their runs in turn.
    std::map<std::string_view, std::size_t> tags_taken;
    for (auto begin = frames.begin(), end = begin; begin != frames.end(); begin = end) {
      const FrameName& name = names_[*begin];
      for (++end; end != frames.end() && names_[*end].label == name.label && follows(*end, end[-1]);) ++end;
      const std::span run(begin, end);
      const AsepriteTag* tag = place_in_tag(run, track, tags_taken[name.tag]);
      track.split_tags |= tag && name.split_tag;
      for (const int frame : run) {
        const bool is_new = (tag ? track.named : track.unnamed).try_emplace(places_[frame].frame, frame).second;
        if (tag) track.own[tag].push_back(frame);
        tags_collide_ |= !is_new && !name.split_tag;
      }
      last_frame_ = std::max(last_frame_, places_[run.back()].frame);
    }
    tags_collide_ |= tags_restart_ && !origin && !track.split_tags && track.own.empty() && restarts(frames);
  }

  bool restarts(std::span<const int> frames) const {
    const auto starts_again = [&](int before, int frame) {
      return names_[frame].number && names_[before].number && !follows(frame, before);
    };
    return std::ranges::adjacent_find(frames, starts_again) != frames.end();
  }

  // The number that the sprite's first frame has, if the names of `frames` number the sprite's frames.
  std::optional<int> numbering_origin(std::span<const int> frames) const {
    const FrameName& first = names_[frames.front()];
    const auto breaks = [&](int before, int frame) {
      return !follows(frame, before) ||
             (names_[frame].label != names_[before].label && names_[frame].tag.empty() && names_[before].tag.empty());
    };
    if (!first.number || std::ranges::adjacent_find(frames, breaks) != frames.end()) return std::nullopt;
    if (first.usual || *first.number == 0) return 0;
    // Other patterns may count from any number.
    if (!has_gaps(frames) && last_tagged_ < std::ssize(frames) && tracks_.size() == 1) return first.number;
    return number_of(frames.back()) == last_tagged_ + 1 ? 1 : 0;
  }

  // Places a run in the tag that it is named after, if there is one that it fits.
  const AsepriteTag* place_in_tag(std::span<const int> run, const Track& track, std::size_t& taken) {
    const FrameName& name = names_[run.front()];
    const auto candidates = tags_by_name_.find(name.tag);
    if (name.tag.empty() || candidates == tags_by_name_.end()) return nullptr;
    const bool may_lack_frames = name.split_tag || tags_restart_ || tracks_.size() > 1 || has_gaps(run) ||
                                 last_tagged_ >= std::ssize(track.frames);
    // Each sprite's track starts from the first of these tags, so there a whole fit is looked for before a partial one.
    for (const bool partial : {false, true}) {
      budget_.take_cels(candidates->second.size() - taken);
      for (std::size_t i = taken; i < candidates->second.size() && (!partial || may_lack_frames); ++i) {
        const AsepriteTag* tag = candidates->second[i];
        if (owners_.contains(tag) && owners_[tag] != track.title) continue;
        if (!(partial ? place_some(run, *tag) : place_all(run, *tag))) continue;
        owners_[tag] = track.title;
        taken = i + 1;
        return tag;
      }
    }
    return nullptr;
  }

  bool place_all(std::span<const int> run, const AsepriteTag& tag) {
    if (std::ssize(run) != tag.to - tag.from + 1 || has_gaps(run)) return false;
    for (int frame = tag.from; const int index : run) places_[index].frame = frame++;
    return true;
  }

  // The numbers count within the tag or within the sprite, and from 0 or 1.
  bool place_some(std::span<const int> run, const AsepriteTag& tag) {
    const FrameName& name = names_[run.front()];
    if (!name.number) return false;
    for (const int first : {name.split_tag ? 0 : tag.from, 0, tag.from, 1, tag.from + 1}) {
      if (*name.number < first || number_of(run.back()) - first > tag.to - tag.from) continue;
      for (const int index : run) places_[index].frame = tag.from + number_of(index) - first;
      return true;
    }
    return false;
  }

  std::vector<int> frames_of(const AsepriteTag& tag, const Track& track) const {
    const auto own = track.own.find(&tag);
    if (own != track.own.end() && (track.split_tags || has_several_sprites())) return own->second;
    if (has_several_sprites() && !belongs_by_title(tag, track)) return {};
    // A tag's own frames carry the names of the tags nested in it. An export of other tags holds it only if they do.
    if (own != track.own.end()) return in_range(tag, track.named, {});
    if (track.split_tags && !lies_in_split_tag(tag, track)) return {};
    if (tag.to > last_frame_ && !left_frames_out_ && owners_.empty()) {
      fail("it covers frames {} to {}, but the sheet has {}; export every frame, or put {{tag}} in the item filename",
           tag.from, tag.to, last_frame_ + 1);
    }
    return in_range(tag, track.named, track.unnamed);
  }

  // Among several sprites, a tag that no frame is named after needs its sprite's title in its own name.
  bool belongs_by_title(const AsepriteTag& tag, const Track& track) const {
    if (owners_.contains(&tag)) return false;
    const auto after = titles_.upper_bound(tag.name);
    if (after != titles_.begin() && tag.name.starts_with(*std::prev(after))) return *std::prev(after) == track.title;
    if (!owners_.empty()) return false;  // its frames were left out
    fail("the tags belong to several sprites, and no frame's name says which; put {{tag}} in the item filename");
  }

  bool lies_in_split_tag(const AsepriteTag& tag, const Track& track) const {
    budget_.take_cels(track.own.size());
    return !owners_.contains(&tag) && std::ranges::any_of(track.own, [&](const auto& outer) {
      return outer.first->from <= tag.from && tag.to <= outer.first->to;
    });
  }

  static std::vector<int> in_range(const AsepriteTag& tag, const std::map<int, int>& preferred,
                                   const std::map<int, int>& others) {
    std::map<int, int> found(preferred.lower_bound(tag.from), preferred.upper_bound(tag.to));
    found.insert(others.lower_bound(tag.from), others.upper_bound(tag.to));
    std::vector<int> frames;
    frames.reserve(found.size());
    for (const auto& entry : found) frames.push_back(entry.second);
    return frames;
  }

  Budget& budget_;
  std::vector<AsepriteTag> tags_;
  std::map<std::string_view, std::vector<const AsepriteTag*>> tags_by_name_;
  std::map<const AsepriteTag*, std::string_view> owners_;  // the title of the frames that are named after each tag
  std::vector<FrameName> names_;
  std::vector<SpritePlace> places_;
  std::vector<Track> tracks_;
  std::set<std::string_view> titles_;
  int last_tagged_ = -1, last_frame_ = -1;  // of the sprite: in any tag, and in the sheet
  bool is_grid_ = false, left_frames_out_ = false, tags_restart_ = false, tags_collide_ = false;
};

}  // namespace

ivec2 grid_cell_corner(const Json& frame) {
  // A cell's `sourceSize` is its own size, where that of a trimmed frame is larger.
  const Json &part = frame["spriteSourceSize"], &whole = frame["sourceSize"];
  const bool fills = part["w"] && part["w"].number == whole["w"].number && part["h"].number == whole["h"].number;
  return fills && frame["duration"] ? ivec2(part.whole("x"), part.whole("y")) : ivec2(0);
}

void add_tags_and_slices(const Json& root, Artwork& artwork, Budget& budget) {
  const SheetLayout layout(root, artwork.frames, budget);
  layout.add_clips(artwork);
  std::vector<Artwork::Slice> slices;
  for (const Json& slice : root["meta"]["slices"].items) slices.push_back(read_slice(slice));
  if (!layout.has_several_sprites()) {
    add_slices(std::move(slices), layout.places(), artwork, budget);
  } else {
    for (const Artwork::Slice& slice : slices) {
      if (std::ranges::none_of(slice.keys, [](const auto& key) { return key.pivot.has_value(); })) continue;
      fail("slice '{}': nothing says which of the sheet's sprites its pivot is for; export each sprite on its own",
           slice.name);
    }
  }
  if (!layout.is_grid()) return;
  // A frame's cells all have one name, so they go by their numbers.
  for (Artwork::Frame& frame : artwork.frames) frame.name.clear();
}

}  // namespace salvo
