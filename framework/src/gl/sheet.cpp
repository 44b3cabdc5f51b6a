#include "gl/sheet.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <numeric>
#include <salvo/core/error.hpp>
#include <salvo/core/scratch.hpp>

namespace salvo::gl {
namespace {

constexpr int least_room = 256;

// As shaders/sprite.vert reads it: two texels of four floats.
struct SentCell {
  vec2 texel;
  float density, reach;
  vec2 offset, size;
};

int room_for(int used, int page_side) {
  return std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(used, least_room)))), page_side);
}

}  // namespace

std::size_t Sheet::update(const DrawList& list) {
  if (std::exchange(generation_, list.generation) != list.generation) {
    places_.clear();
    patches_ = cells_ = 0;
  }
  places_.resize(list.pages.size());
  bool outgrown = false;
  for (const auto& [page, area] : list.patches.subspan(patches_)) {
    Place& place = places_[page];
    place.used = glm::max(place.used, ivec2(area.x + area.width, area.y + area.height));
    outgrown = outgrown || place.used.x > place.room.x || place.used.y > place.room.y;
  }
  if (outgrown) lay_out(list);
  return upload_patches(list) + upload_cells(list);
}

// In rows, tallest first.
void Sheet::lay_out(const DrawList& list) {
  double area = 0;
  int width = 0;
  for (std::size_t page = 0; page < places_.size(); ++page) {
    Place& place = places_[page];
    place.room = {room_for(place.used.x, list.pages[page]->width), room_for(place.used.y, list.pages[page]->height)};
    area += static_cast<double>(place.room.x) * place.room.y;
    width = std::max(width, place.room.x);
  }
  width = std::min(std::max(width, static_cast<int>(std::sqrt(2 * area))), largest_side_);
  std::vector<std::size_t> order(places_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t page) { return std::pair(-places_[page].room.y, page); });
  ivec2 next(0), size(0);
  for (const std::size_t page : order) {
    Place& place = places_[page];
    if (next.x + place.room.x > width) next = {0, size.y};
    place.origin = next;
    size = glm::max(size, next + place.room);
    next.x += place.room.x;
  }
  if (std::max(size.x, size.y) > largest_side_) {
    generation_ = 0;
    fail("the art and glyphs need {0}x{1} pixels, and this OpenGL driver holds {2}x{2}", size.x, size.y, largest_side_);
  }
  // Rows that are a power of two apart would compete for the same few lines of a processor's cache.
  size_ = {std::min(size.x + 16, largest_side_), size.y};
  allocate_pixels(pixels_, size_);
  patches_ = cells_ = 0;
}

// One upload for each page, of the smallest area that holds its new patches.
std::size_t Sheet::upload_patches(const DrawList& list) {
  if (patches_ == list.patches.size()) return 0;
  struct Bounds {
    ivec2 min, max;
  };
  const Scratch<Bounds> changed(places_.size());
  std::ranges::fill(changed, Bounds{size_, ivec2(0)});
  for (const auto& [page, area] : list.patches.subspan(std::exchange(patches_, list.patches.size()))) {
    changed[page] = {glm::min(changed[page].min, ivec2(area.x, area.y)),
                     glm::max(changed[page].max, ivec2(area.x + area.width, area.y + area.height))};
  }
  std::size_t bytes = 0;
  glBindTexture(GL_TEXTURE_2D, pixels_);
  for (std::size_t page = 0; page < places_.size(); ++page) {
    const ivec2 min = changed[page].min, size = changed[page].max - min, at = places_[page].origin + min;
    if (size.x <= 0) continue;
    const AtlasPage& source = *list.pages[page];
    glPixelStorei(GL_UNPACK_ROW_LENGTH, source.width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, size.x, size.y, GL_BGRA, GL_UNSIGNED_BYTE,
                    &source.texels[static_cast<std::size_t>(min.y) * source.width + min.x]);
    bytes += sizeof(Texel) * size.x * size.y;
  }
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  return bytes;
}

std::size_t Sheet::upload_cells(const DrawList& list) {
  if (cells_ == list.cells.size()) return 0;
  glBindBuffer(GL_TEXTURE_BUFFER, cell_buffer_);
  if (list.cells.size() > cell_capacity_) {
    const std::size_t most = integer(GL_MAX_TEXTURE_BUFFER_SIZE) / 2;
    if (list.cells.size() > most) fail("this OpenGL driver holds only {} different pictures and glyphs", most);
    cell_capacity_ = std::min(std::bit_ceil(list.cells.size() + 1024), most);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(cell_capacity_ * sizeof(SentCell)), nullptr,
                 GL_STATIC_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, cell_texture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, cell_buffer_);
    cells_ = 0;
  }
  const Scratch<SentCell> sent(list.cells.size() - cells_);
  std::ranges::transform(list.cells.subspan(cells_), sent.begin(), [&](const Cell& cell) {
    const vec2 origin = cell.page == Cell::no_page ? ivec2(0) : places_[cell.page].origin;
    return SentCell{cell.texel + origin, cell.density, cell.reach, cell.offset, cell.size};
  });
  const std::size_t bytes = sent.size() * sizeof(SentCell);
  glBufferSubData(GL_TEXTURE_BUFFER, static_cast<GLintptr>(cells_ * sizeof(SentCell)), static_cast<GLsizeiptr>(bytes),
                  sent.data());
  cells_ = list.cells.size();
  return bytes;
}

}  // namespace salvo::gl
