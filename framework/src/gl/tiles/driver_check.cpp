#include "gl/tiles/driver_check.hpp"

#include <salvo/core/error.hpp>
#include <vector>

#include "draw/catalog.hpp"
#include "draw/record.hpp"

namespace salvo::gl {
namespace {

constexpr int check_side = 32, check_pixels = check_side * check_side;

// Each pixel gets three sprites of its own: an opaque one, a half transparent one, and one that adds.
std::array<Color, 3> layers_at(int pixel) {
  const auto ramp = [](int steps) { return static_cast<std::uint8_t>(8 * steps); };
  return {{{ramp(pixel % check_side), 0, 200}, {0, ramp(pixel / check_side), 0, 128}, {0, 0, 50}}};
}

bool is_right(int pixel, Color actual) {
  const auto [opaque, translucent, added] = layers_at(pixel);
  constexpr int allowed = 4;
  return std::abs(actual.r - opaque.r / 2) <= allowed && std::abs(actual.g - translucent.g / 2) <= allowed &&
         std::abs(actual.b - opaque.b / 2 - added.b) <= allowed;
}

}  // namespace

DriverCheck::DriverCheck(TileDrawer& drawer, SpriteDrawer::Textures art) : target_(ivec2(check_side)) {
  std::vector<Record> records;
  for (std::size_t layer = 0; layer < 3; ++layer) {
    for (int pixel = 0; pixel < check_pixels; ++pixel) {
      const vec2 center = vec2(pixel % check_side, pixel / check_side) + 0.5F;
      records.push_back(make_record(center, Catalog::white_cell, vec2(1), layers_at(pixel)[layer]));
      if (layer == 2) records.back().scale_y |= Record::additive;
    }
  }
  records_.allocate(records.size() * record_words, GL_STATIC_DRAW);
  records_.write(0, records.size() * record_words, records.data());
  art.records = records_.texture();
  const Batch batch{.count = static_cast<std::uint32_t>(records.size()), .features = Batch::tinted};
  drawer.draw({&batch, 1}, {all_of(target_), false, false, [&](const Batch&) { return art; }, [](const Batch&) {}});

  glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels_);
  glBufferData(GL_PIXEL_PACK_BUFFER, check_pixels * sizeof(Color), nullptr, GL_STREAM_READ);
  glReadPixels(0, 0, check_side, check_side, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  fence_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool DriverCheck::passed() const {
  if (glClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED) return false;
  std::array<Color, check_pixels> upward{};
  glBindBuffer(GL_COPY_READ_BUFFER, pixels_);
  glGetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof upward, upward.data());
  for (int pixel = 0; pixel < check_pixels; ++pixel) {
    const int row = check_side - 1 - pixel / check_side;
    if (!is_right(pixel, upward[row * check_side + pixel % check_side])) fail("the driver drew a test picture wrongly");
  }
  return true;
}

}  // namespace salvo::gl
