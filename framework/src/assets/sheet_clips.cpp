#include "assets/sheet_clips.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "assets/importers.hpp"
#include "assets/names.hpp"

namespace salvo {
namespace {

// A tag's range counts the frames of the source sprite. That is not their place in the sheet when the export left
// frames out or packed several sprites, and then only the frames' names can tell.
class TagResolver {
 public:
  TagResolver(const std::vector<Artwork::Frame>& frames, const std::vector<Json>& tags) : count_(std::ssize(frames)) {
    bool restarts = false;
    for (int index = 0; const Artwork::Frame& frame : frames) {
      const NumberedName name = split_number(frame.name);
      const std::size_t tag = name.label.rfind('#');  // "title #tag 0" when tags are split
      by_label_[name.label.substr(tag + 1)].push_back(index++);
      if (!name.number) continue;
      restarts |= !numbers_.empty() && *name.number <= numbers_.back();
      numbers_.push_back(*name.number);
    }
    const bool one_run = by_label_.size() == 1 && !restarts && std::ssize(numbers_) == count_;
    has_gaps_ = one_run && numbers_.back() - numbers_.front() >= numbers_.size();

    const auto names_frames = [&](const Json& tag) { return by_label_.contains(tag["name"].text); };
    const auto start = [](const Json& tag) { return tag["from"].number; };
    if (restarts && std::ranges::none_of(tags, names_frames) && !std::ranges::is_sorted(tags, {}, start)) {
      fail("its tags belong to several sprites, and no frame's name says which; put {{tag}} in the item filename");
    }
  }

  std::vector<int> frames_of(const Json& tag) const {
    const int from = tag.whole("from"), to = tag.whole("to");
    if (from < 0 || to < from) fail("frames {} to {} are not a range", from, to);
    if (has_gaps_) return run(first_numbered(from), first_numbered(to + 1));
    const auto named = by_label_.find(tag.string("name"));
    if (named != by_label_.end() && (std::ssize(named->second) == to - from + 1 || to >= count_)) return named->second;
    if (to >= count_) {
      fail("it covers frames {} to {}, but the sheet has {}; export every frame, or put {{tag}} in the item filename",
           from, to, count_);
    }
    return run(from, to + 1);
  }

 private:
  static std::vector<int> run(int begin, int end) {
    std::vector<int> frames(end - begin);
    std::iota(frames.begin(), frames.end(), begin);
    return frames;
  }

  int first_numbered(int number) const {
    return static_cast<int>(std::ranges::lower_bound(numbers_, static_cast<std::uint64_t>(number)) - numbers_.begin());
  }

  std::ptrdiff_t count_;
  std::map<std::string_view, std::vector<int>> by_label_;
  std::vector<std::uint64_t> numbers_;
  bool has_gaps_ = false;
};

Artwork::Clip clip_of_tag(const Json& tag, std::vector<int> frames) {
  Artwork::Clip clip{tag.string("name"), std::move(frames)};
  const std::string direction = lower_case(tag["direction"].text);
  if (direction == "reverse" || direction == "pingpong_reverse") std::ranges::reverse(clip.frames);
  if (direction == "pingpong" || direction == "pingpong_reverse") make_ping_pong(clip);
  if (tag["repeat"]) clip.plays = std::max(tag.whole("repeat"), 0);
  return clip;
}

void add_tags(const std::vector<Json>& tags, Artwork& artwork, Budget& budget) {
  const TagResolver resolver(artwork.frames, tags);
  for (const Json& tag : tags) {
    within(fmt::format("tag '{}'", tag["name"].text), [&] {
      std::vector<int> frames = resolver.frames_of(tag);
      budget.take_clip(frames.size());
      if (!frames.empty()) artwork.clips.push_back(clip_of_tag(tag, std::move(frames)));
    });
  }
}

// Every page of a multipack may repeat an animation, and may name frames of the others.
void add_animations(std::span<const Json* const> roots, Artwork& artwork, Budget& budget) {
  std::map<std::string_view, int> frame_of_name;
  for (int index = 0; const Artwork::Frame& frame : artwork.frames) frame_of_name.try_emplace(frame.name, index++);
  std::map<std::string_view, std::size_t> clip_of_name;
  for (const Json* root : roots) {
    for (const Json& animation : (*root)["animations"].items) {
      if (animation.kind != Json::Kind::array || animation.items.empty()) continue;
      budget.take_clip(animation.items.size());
      const auto [known, is_new] = clip_of_name.try_emplace(animation.key, artwork.clips.size());
      if (is_new) artwork.clips.push_back({animation.key});
      std::vector<int>& frames = artwork.clips[known->second].frames;
      const std::set<int> earlier(frames.begin(), frames.end());
      if (!is_new) budget.take_clip(earlier.size());
      for (const Json& name : animation.items) {
        const auto frame = frame_of_name.find(name.text);
        if (frame == frame_of_name.end()) fail("animation '{}': there is no frame '{}'", animation.key, name.text);
        if (!earlier.contains(frame->second)) frames.push_back(frame->second);
      }
    }
  }
}

// The first slice that has a pivot gives it to the frames. Each of its keys holds until the next.
void add_slice_pivots(const std::vector<Json>& slices, Artwork& artwork) {
  std::map<int, vec2> pivots;
  for (auto slice = slices.begin(); slice != slices.end() && pivots.empty(); ++slice) {
    within(fmt::format("slice '{}'", (*slice)["name"].text), [&] {
      for (const Json& key : (*slice)["keys"].items) {
        const Json &bounds = key["bounds"], &pivot = key["pivot"];
        if (!pivot) continue;
        pivots[key.whole("frame")] = ivec2(bounds.whole("x") + pivot.whole("x"), bounds.whole("y") + pivot.whole("y"));
      }
    });
  }
  for (int index = 0; Artwork::Frame & frame : artwork.frames) {
    const auto next = pivots.upper_bound(index++);
    if (next != pivots.begin()) frame.pivot = std::prev(next)->second / vec2(frame.image.size());
  }
}

}  // namespace

void add_sheet_clips(std::span<const Json* const> roots, Artwork& artwork, Budget& budget) {
  const Json& root = *roots.front();
  add_slice_pivots(root["meta"]["slices"].items, artwork);
  add_tags(root["meta"]["frameTags"].items, artwork, budget);
  add_animations(roots, artwork, budget);
  if (!artwork.clips.empty()) return;
  artwork.clips = clips_from_names(artwork.frames);
  // Frames with durations are an animation in file order, whatever they are called.
  const std::vector<Json>& frames = root["frames"].items;
  const bool timed = !frames.empty() && frames[0]["duration"];
  if (timed && (artwork.clips.size() == 1 || artwork.clips.size() == artwork.frames.size())) {
    artwork.clips = {clip_of_all(artwork)};
  }
}

}  // namespace salvo
