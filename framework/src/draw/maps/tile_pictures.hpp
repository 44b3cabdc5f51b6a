// Which pixels a tile or an image layer shows.
#pragma once

#include <salvo/sim/tile_map.hpp>

#include "assets/art/picture_files.hpp"

namespace salvo::maps {

struct PicturePart {
  const Image* image = nullptr;  // null where there is nothing to show; valid until the pictures are reloaded
  PixelRect area;                // it may overhang the image
  std::optional<Color> key;
  Tile flips = 0;

  vec2 size() const { return {area.width, area.height}; }  // before the flips
  Image cut() const;                                       // with the key made transparent, and flipped
};

PicturePart part_of(PictureFiles& pictures, const MapPicture& picture);

// An animated tile gives the frame that it shows after that many milliseconds.
PicturePart part_of(PictureFiles& pictures, const Tileset& tileset, Tile tile, std::uint64_t ms);

inline Color multiplied(Color a, Color b) {
  const auto product = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

// What an image layer's picture covers, from the layer's offset.
inline vec2 drawn_size(const MapLayer& layer, const PicturePart& part) {
  return (layer.picture.part.width > 0 ? layer.picture.part.size() : part.size()) * layer.picture_scale;
}

}  // namespace salvo::maps
