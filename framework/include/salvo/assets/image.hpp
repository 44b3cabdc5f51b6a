#pragma once

#include <cstddef>
#include <filesystem>
#include <salvo/core/color.hpp>
#include <salvo/core/math.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

inline constexpr Color transparent{0, 0, 0, 0};

// Pixels with straight alpha, in rows from the top.
struct Image {
  int width = 0, height = 0;
  std::vector<Color> pixels;

  Image() = default;
  Image(int columns, int rows, Color fill = transparent);

  ivec2 size() const { return {width, height}; }
  Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

// Whole pixels, from the top left corner.
struct PixelRect {
  int x = 0, y = 0, width = 0, height = 0;
  bool operator==(const PixelRect&) const = default;
};

PixelRect visible_area(const Image& image);  // the smallest that holds every pixel with any alpha; may be empty

Image load_image(const std::filesystem::path& path);  // a PNG, JPEG or WebP, whatever its extension
std::string encode_png(const Image& image);
void save_png(const std::filesystem::path& path, const Image& image);  // "-" is standard output

}  // namespace salvo
