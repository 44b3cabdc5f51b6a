#include <stb_rect_pack.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <list>
#include <map>
#include <numeric>
#include <optional>
#include <salvo/assets/atlas.hpp>
#include <salvo/core/error.hpp>

namespace salvo {
namespace {

constexpr int border = 1;
constexpr std::size_t most_open_pages = 4;  // trying every page would make packing quadratic

PixelRect kept_area(const AtlasPicture& picture) {
  const Image& image = picture.image;
  if (image.width <= 0 || image.height <= 0 || std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
    fail("an image of {}x{} with {} pixels cannot be drawn", image.width, image.height, image.pixels.size());
  }
  if (!std::isfinite(picture.pivot.x) || !std::isfinite(picture.pivot.y)) fail("a pivot must be finite");
  if (picture.density <= 0 || !std::isfinite(picture.density)) fail("a density must be above 0");
  if (!picture.trim) return {0, 0, image.width, image.height};
  const PixelRect visible = visible_area(image);
  const int left = std::max(visible.x - 1, 0), top = std::max(visible.y - 1, 0);
  return {left, top, std::min(visible.x + visible.width + 1, image.width) - left,
          std::min(visible.y + visible.height + 1, image.height) - top};
}

Texel premultiplied(Color color) {
  const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
  return {scaled(color.b), scaled(color.g), scaled(color.r), color.a};
}

void write(const Image& image, PixelRect kept, AtlasPage& page, PixelRect patch) {
  for (int y = 0; y < patch.height; ++y) {
    const Color* from = &image.at(kept.x, kept.y + std::clamp(y - border, 0, kept.height - 1));
    Texel* to = &page.texels[static_cast<std::size_t>(patch.y + y) * page.width + patch.x + border];
    std::transform(from, from + kept.width, to, premultiplied);
    std::fill_n(to - border, border, to[0]);
    std::fill_n(to + kept.width, border, to[kept.width - 1]);
  }
}

using Digest = std::array<std::uint64_t, 2>;

Digest digest_of(const Image& image, PixelRect kept) {
  Digest digest{};
  for (int y = kept.y; y < kept.y + kept.height; ++y) {
    const XXH128_hash_t row = XXH3_128bits(&image.at(kept.x, y), kept.width * sizeof(Color));
    const std::array<std::uint64_t, 4> chain{digest[0], digest[1], row.low64, row.high64};
    const XXH128_hash_t next = XXH3_128bits(chain.data(), sizeof chain);
    digest = {next.low64, next.high64};
  }
  return digest;
}

}  // namespace

// The free space of one page. The packer points into it, so it cannot move.
class Skyline {
 public:
  Skyline(int page, int size) : page_(page), nodes_(size) {
    stbrp_init_target(&context_, size, size, nodes_.data(), size);
  }
  Skyline(const Skyline&) = delete;
  Skyline& operator=(const Skyline&) = delete;

  std::optional<AtlasPatch> reserve(ivec2 size) {
    stbrp_rect rect{.w = size.x, .h = size.y};
    if (!stbrp_pack_rects(&context_, &rect, 1)) return std::nullopt;
    return AtlasPatch{page_, {rect.x, rect.y, size.x, size.y}};
  }

 private:
  int page_;
  std::vector<stbrp_node> nodes_;
  stbrp_context context_{};
};

struct Atlas::Packing {
  AtlasOptions options;
  std::list<Skyline> open_pages;
  std::map<Digest, std::size_t> patch_of_pixels;
  std::map<std::pair<std::size_t, std::array<float, 7>>, FrameId> frame_of_placement;
};

Atlas::Atlas(const AtlasOptions& options) : packing_(std::make_unique<Packing>()) {
  packing_->options = {std::min(options.page_size, options.max_page_size), options.max_page_size};
  if (packing_->options.page_size <= 2 * border) fail("an atlas page must be at least 3 texels wide");
}

Atlas::Atlas(Atlas&&) noexcept = default;
Atlas& Atlas::operator=(Atlas&&) noexcept = default;
Atlas::~Atlas() = default;

FrameId Atlas::add(const AtlasPicture& picture) { return add_trimmed(picture, kept_area(picture)); }

std::vector<FrameId> Atlas::add_all(std::span<const AtlasPicture> pictures) {
  std::vector<PixelRect> kept(pictures.size());
  std::ranges::transform(pictures, kept.begin(), kept_area);
  std::vector<std::size_t> order(pictures.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(-kept[i].height, i); });
  std::vector<FrameId> ids(pictures.size());
  for (const std::size_t i : order) ids[i] = add_trimmed(pictures[i], kept[i]);
  return ids;
}

FrameId Atlas::add_trimmed(const AtlasPicture& picture, PixelRect kept) {
  const Digest digest = digest_of(picture.image, kept);
  auto stored = packing_->patch_of_pixels.find(digest);
  if (stored == packing_->patch_of_pixels.end()) {
    const AtlasPatch patch = reserve({kept.width + 2 * border, kept.height + 2 * border});
    write(picture.image, kept, pages_[patch.page], patch.area);
    stored = packing_->patch_of_pixels.emplace(digest, patches_.size()).first;
    patches_.push_back(patch);
  }
  const AtlasPatch& patch = patches_[stored->second];
  const vec2 size = vec2(picture.image.size()) / picture.density, pivot = picture.pivot * size;
  const vec2 offset = vec2(kept.x, kept.y) / picture.density - pivot;
  const auto [known, is_new] = packing_->frame_of_placement.try_emplace(
      {stored->second, {offset.x, offset.y, size.x, size.y, pivot.x, pivot.y, picture.density}},
      static_cast<FrameId>(frames_.size()));
  if (is_new) {
    const PixelRect texels{patch.area.x + border, patch.area.y + border, kept.width, kept.height};
    frames_.push_back({patch.page, texels, offset, size, pivot, picture.density});
  }
  return known->second;
}

AtlasPatch Atlas::reserve(ivec2 size) {
  const auto [page_size, max_page_size] = packing_->options;
  const auto add_page = [&](ivec2 page) {
    pages_.push_back({page.x, page.y, std::vector<Texel>(static_cast<std::size_t>(page.x) * page.y)});
    return static_cast<int>(pages_.size()) - 1;
  };
  const int longest = std::max(size.x, size.y);
  if (longest > max_page_size) {
    fail("a picture of {}x{} is over the limit of {} pixels a side for drawing", size.x - 2 * border,
         size.y - 2 * border, max_page_size - 2 * border);
  }
  if (longest > page_size) return {add_page(size), {0, 0, size.x, size.y}};

  std::list<Skyline>& open = packing_->open_pages;
  for (Skyline& page : open) {
    if (const std::optional<AtlasPatch> patch = page.reserve(size)) return *patch;
  }
  if (open.size() == most_open_pages) open.pop_front();
  return *open.emplace_back(add_page(ivec2(page_size)), page_size).reserve(size);
}

}  // namespace salvo
