#include <algorithm>
#include <salvo/assets/image.hpp>

#include "assets/art/pictures.hpp"
#include "core/files.hpp"

namespace salvo {

Image::Image(int columns, int rows, Color fill) : width(columns), height(rows) {
  if (columns < 0 || rows < 0) fail("an image cannot be {}x{}", columns, rows);
  pixels.assign(static_cast<std::size_t>(columns) * rows, fill);
}

PixelRect visible_area(const Image& image) {
  int left = image.width, right = 0, top = image.height, bottom = 0;
  for (int y = 0; y < image.height; ++y) {
    int begin = 0, end = image.width;
    while (begin < end && image.at(begin, y).a == 0) ++begin;
    if (begin == end) continue;
    while (image.at(end - 1, y).a == 0) --end;
    left = std::min(left, begin);
    right = std::max(right, end);
    top = std::min(top, y);
    bottom = y + 1;
  }
  return bottom > 0 ? PixelRect{left, top, right - left, bottom - top} : PixelRect{};
}

Image load_image(const std::filesystem::path& path) {
  Budget budget;
  const std::string bytes = read_file(path, budget.limits().bytes);
  return within(path.string(), [&] { return read_picture(bytes, budget); });
}

void save_png(const std::filesystem::path& path, const Image& image) { write_file(path, encode_png(image)); }

}  // namespace salvo
