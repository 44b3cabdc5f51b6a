#include "draw/record.hpp"

#include <cstring>

namespace salvo {

Unpacked Batch::operator[](std::size_t index) const {
  Record record = make_record({}, 0, vec2(scale), tint);
  if (additive) record.scale_y |= Record::additive;
  std::memcpy(static_cast<void*>(&record), block.words + first + index * stride, stride * sizeof(std::uint32_t));

  const std::uint32_t angle = record.look >> Record::cell_bits << fine_angle_bits | (record.scale_y & fine_angle_mask);
  const std::uint32_t cell = record.look & ((1U << Record::cell_bits) - 1), flash = record.scale_x & 0xFF;
  Unpacked sprite{
      .position = {record.x, record.y},
      .scale = {std::bit_cast<float>(record.scale_x & ~0xFFU), std::bit_cast<float>(record.scale_y & ~0xFFU)},
      .rotation = static_cast<float>(angle) * (360.0F / (1 << angle_bits)),
      .tint = record.tint,
      .additive = (record.scale_y & Record::additive) != 0,
      .shape = (record.scale_y & Record::shape) != 0};
  sprite.large = sprite.shape && sprite.scale.x < 0;
  if (sprite.large) {
    sprite.cell = record.look;
  } else if (sprite.shape) {
    const std::uint32_t both = flash << Record::cell_bits | cell;
    sprite.outline = static_cast<float>(both & ((1U << outline_bits) - 1)) / ((1 << outline_bits) - 1);
    sprite.radius = static_cast<float>(both >> outline_bits) / ((1 << radius_bits) - 1);
  } else {
    sprite.cell = cell;
    sprite.flash = static_cast<float>(flash) / 255;
  }
  return sprite;
}

}  // namespace salvo
