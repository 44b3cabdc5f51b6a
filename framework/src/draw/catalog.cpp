#include "draw/catalog.hpp"

#include <algorithm>
#include <atomic>
#include <glm/common.hpp>
#include <numeric>
#include <salvo/core/error.hpp>

namespace salvo {
namespace {

constexpr int own_page_size = Catalog::largest_picture + 2;
constexpr std::size_t most_cells = std::size_t{1} << Record::cell_bits;
constexpr int dot_texels = 32;
constexpr float dot_size = 8;

// A box costs more pixels than a turned quad, and its margin costs memory, so only small, compact frames get one.
constexpr int largest_boxed = 160;
constexpr int most_boxed_aspect = 4;
constexpr std::size_t most_boxed_texels = std::size_t{2} << 20;

bool clear(Texel texel) { return (texel.b | texel.g | texel.r | texel.a) == 0; }

struct Extent {
  float reach = 0;  // from the centre to the furthest corner of a texel that shows
  bool clear_rim = true;
};

Extent extent_of(const AtlasPage& page, PixelRect area) {
  Extent extent;
  const vec2 center = vec2(area.width - 1, area.height - 1) * 0.5F;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      if (clear(page.texels[static_cast<std::size_t>(area.y + y) * page.width + area.x + x])) continue;
      extent.reach = std::max(extent.reach, length(glm::abs(vec2(x, y) - center) + 0.5F));
      if (x == 0 || y == 0 || x == area.width - 1 || y == area.height - 1) extent.clear_rim = false;
    }
  }
  return extent;
}

// The most ticks that divide how long each frame of a loop lasts.
std::uint32_t common_duration(std::span<const FrameId> ticks) {
  auto common = static_cast<std::uint32_t>(ticks.size());
  for (std::uint32_t tick = 1; tick < ticks.size(); ++tick) {
    if (ticks[tick] != ticks[tick - 1]) common = std::gcd(common, tick);
  }
  return common;
}

}  // namespace

void Catalog::begin_frame() {
  if (generation_ != 0 && pages_allowed_ == 0) {
    pages_allowed_ = own_pages_.size() * 2 + 4;
    cells_allowed_ = (cells_.size() + most_cells) / 2;
  }
  const bool crowded = own_pages_.size() > pages_allowed_ || cells_.size() > cells_allowed_;
  if (generation_ == 0 || crowded || revision_ != art_.revision()) {
    restart();
  }
}

void Catalog::restart() {
  static std::atomic<std::uint64_t> generations = 0;
  generation_ = ++generations;
  revision_ = art_.revision();
  pages_.clear();
  patches_.clear();
  cells_.clear();
  atlas_pages_.clear();
  frames_ = {};
  timelines_ = {};
  own_pages_.clear();
  shelves_.clear();
  atlas_patches_ = boxed_texels_ = pages_allowed_ = cells_allowed_ = 0;
  add_built_in_cells();
}

void Catalog::add_built_in_cells() {
  constexpr float radius = dot_texels * 0.5F, soft_texels = 2;
  std::array<std::uint8_t, std::size_t{dot_texels} * dot_texels> alpha{};
  for (int i = 0; i < std::ssize(alpha); ++i) {
    const float inside = radius - length(vec2(i % dot_texels, i / dot_texels) + 0.5F - radius);
    alpha[i] = static_cast<std::uint8_t>(255 * std::clamp(inside / soft_texels, 0.0F, 1.0F));
  }
  Cell dot = cells_[add_mask(ivec2(dot_texels), alpha, vec2(dot_size * -0.5F))];
  dot.size = vec2(dot_size);
  dot.density = dot_texels / dot_size;
  const Cell unit_square{.offset = vec2(-0.5F), .size = vec2(1)};
  const Cell solid{dot.texel + radius, 0, 0, unit_square.offset, unit_square.size, dot.page};  // the dot's middle
  cells_ = {solid, unit_square, dot};
}

void Catalog::follow_atlas() {
  const Atlas& atlas = art_.atlas();
  for (std::size_t page = 0; page < atlas.pages().size(); ++page) {
    if (page == atlas_pages_.size()) {
      atlas_pages_.push_back(static_cast<int>(pages_.size()));
      pages_.emplace_back();
    }
    pages_[atlas_pages_[page]] = &atlas.pages()[page];
  }
  for (const AtlasPatch& patch : atlas.patches().subspan(atlas_patches_)) {
    patches_.push_back({atlas_pages_[patch.page], patch.area});
  }
  atlas_patches_ = atlas.patches().size();
}

void Catalog::describe(DrawList& list) {
  follow_atlas();
  list.generation = generation_;
  list.pages = pages_;
  list.patches = patches_;
  list.cells = cells_;
}

std::uint32_t Catalog::add_cell(const Cell& cell) {
  if (cells_.size() == most_cells) fail("one frame cannot show more than {} different pictures and glyphs", most_cells);
  cells_.push_back(cell);
  return static_cast<std::uint32_t>(cells_.size() - 1);
}

const Catalog::Shown& Catalog::add_frame(FrameId id, Boxing boxing) {
  const std::span<const AtlasFrame> frames = art_.atlas().frames();
  if (id >= frames.size()) fail("there is no frame {}; the atlas has {}", id, frames.size());
  const AtlasFrame& source = frames[id];
  std::vector<Shown>& known = frames_[static_cast<int>(boxing)];
  known.resize(frames.size());
  if (boxing != Boxing::none) return known[id] = add_boxed(source, frame(id, Boxing::none), boxing);

  follow_atlas();
  const Cell cell{.texel = {source.texels.x, source.texels.y},
                  .density = source.density,
                  .offset = source.offset,
                  .size = vec2(source.texels.width, source.texels.height) / source.density,
                  .page = atlas_pages_[source.page]};
  const float radius = length(glm::max(glm::abs(cell.offset), glm::abs(cell.offset + cell.size)));
  return known[id] = {add_cell(cell), radius};
}

Catalog::Shown Catalog::add_boxed(const AtlasFrame& frame, const Shown& plain, Boxing boxing) {
  const PixelRect area = frame.texels;
  const auto [shorter, longer] = std::minmax(area.width, area.height);
  if (longer > largest_boxed || longer > most_boxed_aspect * shorter || boxed_texels_ > most_boxed_texels) return plain;
  const AtlasPage& page = art_.atlas().pages()[frame.page];
  const Extent extent = extent_of(page, area);
  // Filtering would blend a rim into the margin, where a quad has a hard edge.
  if (extent.reach == 0 || (boxing == Boxing::smooth && !extent.clear_rim)) return plain;

  const float reach = extent.reach + (boxing == Boxing::smooth ? 0.71F : 0);
  const ivec2 size{area.width, area.height};
  const ivec2 margin = glm::max(ivec2(glm::ceil(reach * 1.42F - vec2(size) * 0.5F)), 0) + 1;
  const ivec2 padded = size + 2 * margin;
  boxed_texels_ += static_cast<std::size_t>(padded.x) * padded.y;
  const Spot spot = reserve(padded);
  for (std::size_t y = 0; y < static_cast<std::size_t>(area.height); ++y) {
    std::copy_n(&page.texels[(area.y + y) * page.width + area.x], area.width,
                spot.texels + (margin.y + y) * own_page_size + margin.x);
  }
  Cell cell = cells_[plain.cell];
  cell.page = spot.page;
  cell.texel = spot.corner + margin;
  cell.reach = reach / cell.density;
  return {add_cell(cell), plain.radius, true};
}

const Catalog::Timeline& Catalog::timeline(ClipId clip, Boxing boxing) {
  std::vector<Timeline>& known = timelines_[static_cast<int>(boxing)];
  if (clip >= known.size()) known.resize(clip + 1);
  if (known[clip].steps > 0) return known[clip];

  const ClipTiming& timing = art_.timing(clip);
  const std::span<const FrameId> ticks = art_.tick_frames().subspan(timing.first, timing.period);
  const std::uint32_t duration = common_duration(ticks);
  Timeline line{.steps = timing.period / duration,
                .rate = static_cast<std::uint32_t>(((std::uint64_t{1} << 32) + timing.period / 2) / timing.period),
                .last_age = timing.last_age};
  for (std::size_t tick = 0; tick < ticks.size(); tick += duration) {
    const Shown& shown = frame(ticks[tick], boxing);
    line.first = shown.cell;
    line.radius = std::max(line.radius, shown.radius);
    line.turning |= shown.boxed ? Batch::boxed : Batch::turned;
  }
  if (line.steps > 1) {
    line.first = static_cast<std::uint32_t>(cells_.size());
    for (std::size_t tick = 0; tick < ticks.size(); tick += duration) add_cell(cells_[frame(ticks[tick], boxing).cell]);
  }
  return known[clip] = line;
}

Catalog::Timeline Catalog::dot() const {
  return {.first = dot_cell, .steps = 1, .radius = length(cells_[dot_cell].offset)};
}

std::uint32_t Catalog::add_mask(ivec2 size, std::span<const std::uint8_t> alpha, vec2 offset) {
  const Spot spot = reserve(size + 2);
  for (std::size_t y = 0; y < static_cast<std::size_t>(size.y); ++y) {
    std::ranges::transform(alpha.subspan(y * size.x, size.x), spot.texels + (y + 1) * own_page_size + 1,
                           [](std::uint8_t a) { return Texel{a, a, a, a}; });
  }
  return add_cell({.texel = spot.corner + 1, .offset = offset, .size = size, .page = spot.page});
}

// Clear texels, on a shelf of pictures of about the same height. Only the newest page takes more.
Catalog::Spot Catalog::reserve(ivec2 size) {
  const int height = (size.y + 7) / 8 * 8;
  auto shelf = std::ranges::find_if(
      shelves_, [&](const Shelf& other) { return other.height == height && other.used + size.x <= own_page_size; });
  if (shelf == shelves_.end()) {
    if (shelves_.empty() || shelves_.back().y + shelves_.back().height + height > own_page_size) {
      own_pages_.push_back(
          {own_page_size, own_page_size, std::vector<Texel>(std::size_t{own_page_size} * own_page_size)});
      shelves_ = {{static_cast<int>(pages_.size()), 0, height, 0}};
      pages_.push_back(&own_pages_.back());
    } else {
      shelves_.push_back({shelves_.back().page, shelves_.back().y + shelves_.back().height, height, 0});
    }
    shelf = shelves_.end() - 1;
  }
  const ivec2 corner{std::exchange(shelf->used, shelf->used + size.x), shelf->y};
  patches_.push_back({shelf->page, {corner.x, corner.y, size.x, size.y}});
  return {shelf->page, corner,
          &own_pages_.back().texels[static_cast<std::size_t>(corner.y) * own_page_size + corner.x]};
}

}  // namespace salvo
