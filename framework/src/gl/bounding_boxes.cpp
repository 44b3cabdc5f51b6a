#include "gl/bounding_boxes.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

namespace salvo::gl {
namespace {

// A box costs more pixels than a turned quad, and its margin costs memory, so only small, compact frames get one.
constexpr int largest_boxed = 160;
constexpr int most_boxed_aspect = 4;

struct Extent {
  float reach = 0;  // from the centre to the furthest corner of a texel that shows, in drawn units
  bool clear_rim = true;
};

Extent extent_of(const Bitmap& bitmap, vec2 center, vec2 density) {
  Extent extent;
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      if (std::bit_cast<std::uint32_t>(bitmap.at(x, y)) == 0) continue;
      extent.reach = std::max(extent.reach, length((glm::abs(vec2(x, y) + 0.5F - center) + 0.5F) / density));
      if (x == 0 || y == 0 || x == bitmap.width - 1 || y == bitmap.height - 1) extent.clear_rim = false;
    }
  }
  return extent;
}

}  // namespace

std::optional<Cutout> boxed_cutout(const Cutout& plain, Boxing boxing) {
  const Bitmap& from = *plain.bitmap;
  const auto [shorter, longer] = std::minmax(from.width, from.height);
  if (longer > largest_boxed || longer > most_boxed_aspect * shorter) return std::nullopt;
  Cell cell = plain.cell;
  const vec2 density = cell.texels / cell.size;
  const Extent extent = extent_of(from, cell.texel + cell.texels * 0.5F, density);
  // Filtering would blend a rim into the margin, where a quad has a hard edge.
  if (extent.reach == 0 || (boxing == Boxing::smooth && !extent.clear_rim)) return std::nullopt;

  cell.reach = extent.reach + (boxing == Boxing::smooth ? length(0.5F / density) : 0);
  const ivec2 margin = glm::max(ivec2(glm::ceil(density * (cell.reach * 1.42F) - cell.texels * 0.5F)), 0) + 1;
  auto bitmap = std::make_shared<Bitmap>(from.size() + 2 * margin);
  for (int y = 0; y < from.height; ++y) std::copy_n(&from.at(0, y), from.width, &bitmap->at(margin.x, margin.y + y));
  cell.texel += vec2(margin);
  return Cutout{std::move(bitmap), cell};
}

}  // namespace salvo::gl
