#include "viewer/workbench.hpp"

#include <algorithm>
#include <numeric>
#include <salvo/core/error.hpp>
#include <utility>

namespace salvo::viewer {
namespace {

void add_clip_of_every_frame(Artwork& artwork) {
  std::vector<int> all(artwork.frames.size());
  std::iota(all.begin(), all.end(), 0);
  if (std::ranges::find(artwork.clips, all, &Artwork::Clip::frames) != artwork.clips.end()) return;
  artwork.clips.push_back({"(every frame)", std::move(all)});
}

std::shared_ptr<Document> read_document(const std::filesystem::path& path, const ImportOptions& options) {
  auto document = std::make_shared<Document>();
  document->path = path;
  document->artwork = load_artwork(path, options);
  add_clip_of_every_frame(document->artwork);
  std::vector<AtlasPicture> pictures;
  for (const Artwork::Frame& frame : document->artwork.frames) {
    pictures.push_back({.image = frame.image, .pivot = frame.pivot, .density = frame.density});
    document->trims.push_back(visible_area(frame.image));
  }
  try {
    document->ids = document->art.atlas().add_all(pictures);
  } catch (const Error& error) {
    fail("{}: {}", path.string(), error.what());
  }
  return document;
}

}  // namespace

ImportOptions cut_by(const SheetGrid& grid, FileWatch* watch) {
  return {.cell = grid.cell, .spacing = grid.spacing, .margin = grid.margin, .watch = watch};
}

Workbench::Workbench(const std::filesystem::path& path, const SheetGrid& grid) : path_(path), grid_(grid) { load(); }

void Workbench::load() {
  watch_ = {};
  const std::shared_ptr<Document> old = std::exchange(document_, read_document(path_, cut_by(grid_, &watch_)));
  error_.clear();
  const Playback before = std::exchange(playback, {});
  if (!old || old->path != path_) {
    look = {
        .smooth = artwork().frames[0].density > 1, .light = look.light, .pivot = look.pivot, .outlines = look.outlines};
    paused = false;
    character.reset();
    return;
  }
  playback.play(find_clip(old->artwork.clips[before.clip()].name).value_or(0));
  playback.step_by(artwork(), before.step(old->artwork));
  if (!can_drive()) character.reset();
}

void Workbench::open(const std::filesystem::path& path, const SheetGrid& grid) {
  path_ = path;
  grid_ = grid;
  try {
    load();
  } catch (const Error& error) {
    error_ = error.what();
  }
}

void Workbench::reload_if_changed() {
  if (watch_.changed()) open(path_, grid_);
}

std::optional<int> Workbench::find_clip(std::string_view name) const {
  const auto clip = std::ranges::find(artwork().clips, name, &Artwork::Clip::name);
  if (clip == artwork().clips.end()) return std::nullopt;
  return static_cast<int>(clip - artwork().clips.begin());
}

bool Workbench::can_drive() const { return find_clip("idle") && find_clip("run") && find_clip("jump"); }

void Workbench::drive() {
  if (can_drive()) character.emplace();
  paused = false;
}

void Workbench::choose_clip(int index) {
  character.reset();
  playback.play(index);
  playback.seek(0);
}

void Workbench::choose_step(int step) {
  paused = true;
  playback.seek(step);
}

void Workbench::step_by(int steps) {
  paused = true;
  playback.step_by(artwork(), steps);
}

void Workbench::toggle_pause() {
  const bool again = !character && playback.finished(artwork());
  if (again) playback.seek(0);
  paused = !again && !paused;
}

void Workbench::advance(double seconds, float reach) {
  if (paused) return;
  if (character) {
    character->move(static_cast<float>(seconds) * speed, reach);
    playback.play(*find_clip(character->state()));
  }
  playback.advance(artwork(), seconds * speed * 1000);
}

}  // namespace salvo::viewer
