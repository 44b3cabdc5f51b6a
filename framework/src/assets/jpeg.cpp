#include <turbojpeg.h>

#include <memory>
#include <utility>

#include "assets/pictures.hpp"

namespace salvo {
namespace {

using namespace std::string_view_literals;

class Decoder {
 public:
  explicit Decoder(std::string_view bytes)
      : data_(reinterpret_cast<const unsigned char*>(bytes.data())), length_(bytes.size()) {
    int subsampling = 0;
    check(tjDecompressHeader3(handle_.get(), data_, length_, &size_.x, &size_.y, &subsampling, &color_space_));
  }

  ivec2 size() const { return size_; }

  Image decode() const {
    const bool inks = color_space_ == TJCS_CMYK || color_space_ == TJCS_YCCK;
    Image image(size_.x, size_.y);
    check(tjDecompress2(handle_.get(), data_, length_, reinterpret_cast<unsigned char*>(image.pixels.data()), size_.x,
                        0, size_.y, inks ? TJPF_CMYK : TJPF_RGBA,
                        TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
    if (!inks) return image;
    // Inks are stored inverted, so each channel is already the light that its ink leaves.
    for (Color& pixel : image.pixels) {
      const auto darken = [&](int light) { return static_cast<std::uint8_t>((light * pixel.a + 127) / 255); };
      pixel = {darken(pixel.r), darken(pixel.g), darken(pixel.b)};
    }
    return image;
  }

 private:
  void check(int status) const {
    if (status != 0) fail("damaged JPEG: {}", tjGetErrorStr2(handle_.get()));
  }

  std::unique_ptr<void, decltype(&tjDestroy)> handle_{tjInitDecompress(), tjDestroy};
  const unsigned char* data_;
  unsigned long length_;
  ivec2 size_{0, 0};
  int color_space_ = 0;
};

// The unsigned number in `count` bytes at `offset`, or 0 past the end.
std::size_t number_at(std::string_view bytes, std::size_t offset, std::size_t count, bool big_endian = true) {
  std::size_t value = 0;
  for (std::size_t i = 0; i < count && offset + count <= bytes.size(); ++i) {
    value = value << 8 | static_cast<unsigned char>(bytes[offset + (big_endian ? i : count - 1 - i)]);
  }
  return value;
}

std::string_view exif_of(std::string_view bytes) {
  constexpr std::size_t first_application_marker = 0xFFE0;
  constexpr std::string_view signature = "Exif\0\0"sv;
  for (std::size_t at = 2; at + 4 <= bytes.size() && number_at(bytes, at, 2) >= first_application_marker;) {
    const std::size_t length = number_at(bytes, at + 2, 2);
    const std::string_view segment = bytes.substr(at + 4, length - 2);
    if (segment.starts_with(signature)) return segment.substr(signature.size());
    at += 2 + length;
  }
  return {};
}

// From 1 (upright) to 8, as the camera recorded it.
std::size_t orientation_of(std::string_view bytes) {
  constexpr std::size_t orientation_tag = 0x112, entry_size = 12;
  const std::string_view exif = exif_of(bytes);
  const auto number = [&](std::size_t at, std::size_t count) {
    return number_at(exif, at, count, exif.starts_with("MM"));
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
    const std::size_t at = directory + 2 + entry * entry_size;
    if (number(at, 2) == orientation_tag) return number(at + 8, 2);
  }
  return 1;
}

Image upright(Image stored, std::size_t orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image image = transposed ? Image(stored.height, stored.width) : Image(stored.width, stored.height);
  for (int y = 0; y < stored.height; ++y) {
    for (int x = 0; x < stored.width; ++x) {
      (transposed ? image.at(y, x) : image.at(x, y)) =
          stored.at(mirror_x ? stored.width - 1 - x : x, mirror_y ? stored.height - 1 - y : y);
    }
  }
  return image;
}

}  // namespace

ivec2 jpeg_size(std::string_view bytes) { return Decoder(bytes).size(); }

Image decode_jpeg(std::string_view bytes) { return upright(Decoder(bytes).decode(), orientation_of(bytes)); }

}  // namespace salvo
