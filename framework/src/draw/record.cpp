#include "draw/record.hpp"

#include <cstring>

namespace salvo {

Unpacked Batch::operator[](std::size_t index) const {
  Record record = make_record({}, 0, vec2(scale), tint);
  if (additive) record.scale_y |= Record::additive;
  std::memcpy(static_cast<void*>(&record), block.words + first + index * stride, stride * sizeof(std::uint32_t));

  const std::uint32_t angle =
      record.look >> Record::cell_bits << Record::fine_angle_bits | (record.scale_y & Record::fine_angle_mask);
  const std::uint32_t cell = record.look & Record::cell_mask, flash = record.scale_x & Record::flash_mask;
  Unpacked sprite{.position = {record.x, record.y},
                  .scale = {std::bit_cast<float>(record.scale_x & Record::scale_mask),
                            std::bit_cast<float>(record.scale_y & Record::scale_mask)},
                  .rotation = static_cast<float>(angle) * (360.0F / (1 << Record::angle_bits)),
                  .tint = record.tint,
                  .additive = (record.scale_y & Record::additive) != 0,
                  .shape = (record.scale_y & Record::shape) != 0};
  sprite.large = sprite.shape && sprite.scale.x < 0;
  if (sprite.large) {
    sprite.cell = record.look;
  } else if (sprite.shape) {
    const std::uint32_t both = flash << Record::cell_bits | cell;
    sprite.outline = static_cast<float>(both & Record::outline_mask) / Record::outline_mask;
    sprite.radius = static_cast<float>(both >> Record::outline_bits) / Record::radius_mask;
  } else {
    sprite.cell = cell;
    sprite.flash = static_cast<float>(flash) / Record::flash_mask;
  }
  return sprite;
}

}  // namespace salvo
