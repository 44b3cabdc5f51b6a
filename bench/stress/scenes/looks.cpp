#include "scenes/looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <salvo/detail/function_ref.hpp>

namespace salvo::bench {
namespace {

float saturated(float value) { return std::clamp(value, 0.0F, 1.0F); }

// `opacity` is asked about each pixel's centre, from -1 to 1 on both axes. Transparent pixels keep their colour, so
// that a peer's straight alpha filters as well as Salvo's premultiplied one.
Image paint(int size, Color color, FunctionRef<float(vec2)> opacity) {
  Image image(size, size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const vec2 point = (vec2(x, y) + 0.5F) * (2 / static_cast<float>(size)) - 1.0F;
      const float light = 0.7F * saturated(1 - 1.6F * length(point + 0.3F));
      const float shade = 1 - 0.25F * saturated(point.x + point.y);
      const auto lit = [&](float level) { return static_cast<std::uint8_t>(shade * (level + (255 - level) * light)); };
      image.at(x, y) = Color{lit(color.r), lit(color.g), lit(color.b)}.faded(opacity(point));
    }
  }
  return image;
}

void copy_with_border(const Image& frame, PixelRect cell, Image& atlas) {
  for (int y = -1; y <= cell.height; ++y) {
    for (int x = -1; x <= cell.width; ++x) {
      atlas.at(cell.x + x, cell.y + y) = frame.at(std::clamp(x, 0, cell.width - 1), std::clamp(y, 0, cell.height - 1));
    }
  }
}

}  // namespace

Color hue(float turns) {
  const auto channel = [&](float phase) {
    return static_cast<std::uint8_t>(160 + 95 * cos_degrees(360 * turns - phase));
  };
  return {channel(0), channel(120), channel(240)};
}

std::vector<Look> discs(int size, float opacity) {
  constexpr std::array colors{Color::rgb(0xff5470), Color::rgb(0xffd23f), Color::rgb(0x52dcff), Color::rgb(0x7a5cff)};
  std::vector<Look> looks;
  for (const Color color : colors) {
    const auto disc = [&](vec2 point) { return opacity * saturated(2.5F * (1 - length(point))); };
    looks.push_back({fmt::format("disc{}", looks.size()), {paint(size, color, disc)}});
  }
  return looks;
}

Look star(std::string name, int size, Color color, int points, int frames) {
  Look look{std::move(name)};
  for (int frame = 0; frame < frames; ++frame) {
    const float phase = 360.0F * static_cast<float>(frame) / static_cast<float>(frames);
    look.frames.push_back(paint(size, color, [&](vec2 point) {
      const float edge = 0.8F + 0.2F * cos_degrees(static_cast<float>(points) * angle_of(point) - phase);
      return saturated(6 * (edge - length(point)));
    }));
  }
  return look;
}

Look ring(std::string name, int size, Color color, int frames) {
  Look look{std::move(name)};
  for (int frame = 0; frame < frames; ++frame) {
    const float progress = static_cast<float>(frame) / static_cast<float>(frames);
    look.frames.push_back(paint(size, color, [&](vec2 point) {
      return (1 - progress) * saturated(1 - 4 * std::abs(length(point) - 0.2F - 0.6F * progress));
    }));
  }
  return look;
}

void add_looks(Art& art, std::span<const Look> looks) {
  for (const Look& look : looks) {
    Artwork artwork;
    for (const Image& image : look.frames) artwork.frames.push_back({.image = image});
    art.add(look.name, artwork);
  }
}

PainterAtlas painter_atlas_of(std::span<const Look> looks, bool linear) {
  int frames = 0, pitch = 0;
  for (const Look& look : looks) {
    frames += static_cast<int>(look.frames.size());
    pitch = std::max(pitch, look.frames.front().width + 2);
  }
  const auto columns = static_cast<int>(std::ceil(std::sqrt(frames)));
  PainterAtlas atlas{.image = Image(columns * pitch, columns * pitch), .linear = linear};
  for (const Look& look : looks) {
    atlas.loops.push_back(
        {static_cast<std::uint32_t>(atlas.cells.size()), static_cast<std::uint32_t>(look.frames.size())});
    for (const Image& frame : look.frames) {
      const auto index = static_cast<int>(atlas.cells.size());
      atlas.cells.push_back({index % columns * pitch + 1, index / columns * pitch + 1, frame.width, frame.height});
      copy_with_border(frame, atlas.cells.back(), atlas.image);
    }
  }
  return atlas;
}

}  // namespace salvo::bench
