#include "assets/art/pictures.hpp"

#include <algorithm>

#include "assets/art/unread_formats.hpp"
#include "core/base64.hpp"

namespace salvo {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

}  // namespace

bool is_picture(std::string_view bytes) { return is_png(bytes) || is_webp(bytes) || bytes.starts_with("\xFF\xD8\xFF"); }

ivec2 picture_size(std::string_view bytes) {
  if (bytes.empty()) fail("the file is empty");
  if (is_picture(bytes)) return is_png(bytes) ? png_size(bytes) : is_webp(bytes) ? webp_size(bytes) : jpeg_size(bytes);
  refuse_unread_format(bytes);
  fail("not a PNG, JPEG or WebP picture");
}

Image decode_picture(std::string_view bytes) {
  return is_png(bytes) ? decode_png(bytes) : is_webp(bytes) ? decode_webp(bytes) : decode_jpeg(bytes);
}

Image read_picture(std::string_view bytes, Budget& budget) {
  budget.take_pictures(picture_size(bytes));
  return decode_picture(bytes);
}

bool is_data_uri(std::string_view text) { return text.starts_with("data:"); }

Image read_data_uri(std::string_view uri, Budget& budget) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.find(marker);
  if (!is_data_uri(uri) || start == std::string_view::npos) fail("the embedded picture is not a base64 data URI");
  const std::optional<std::string> bytes = decode_base64(uri.substr(start + marker.size()));
  if (!bytes) fail("the embedded picture is not valid base64");
  return read_picture(*bytes, budget);
}

Image crop(const Image& image, PixelRect area) {
  Image part(area.width, area.height);
  for (int y = 0; y < area.height; ++y) std::copy_n(&image.at(area.x, area.y + y), area.width, &part.at(0, y));
  return part;
}

Color over(Color top, Color bottom) {
  if (top.a == 0) return bottom;
  if (top.a == 255 || bottom.a == 0) return top;
  const int top_weight = top.a * 255;
  const int bottom_weight = bottom.a * (255 - top.a);
  const int total = top_weight + bottom_weight;
  const auto mix = [&](int a, int b) {
    return static_cast<std::uint8_t>((a * top_weight + b * bottom_weight + total / 2) / total);
  };
  return {mix(top.r, bottom.r), mix(top.g, bottom.g), mix(top.b, bottom.b),
          static_cast<std::uint8_t>((total + 127) / 255)};
}

}  // namespace salvo
