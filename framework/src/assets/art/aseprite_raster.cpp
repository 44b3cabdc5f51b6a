#include "assets/art/aseprite_raster.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace salvo::aseprite {
namespace {

constexpr std::string_view too_few_pixels = "damaged Aseprite file: a picture has fewer pixels than its size says";

std::size_t bytes_per_row(const Raster& raster) { return static_cast<std::size_t>(raster.size.x) * raster.item_bytes; }

void inflate_rows(const Raster& raster, FunctionRef<void(int, const std::uint8_t*)> visit) {
  constexpr int batch_bytes = 1 << 18;  // zlib is slow when it is asked for little at a time
  const std::size_t row_bytes = bytes_per_row(raster);
  const int batch = std::clamp(batch_bytes / static_cast<int>(row_bytes), 1, raster.size.y);
  std::vector<std::uint8_t> rows(row_bytes * batch);
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(raster.bytes.data()),
                  .avail_in = static_cast<uInt>(raster.bytes.size())};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanup(&stream, inflateEnd);
  for (int y = 0; y < raster.size.y;) {
    const int count = std::min(batch, raster.size.y - y);
    stream.next_out = rows.data();
    stream.avail_out = static_cast<uInt>(row_bytes * count);
    if (inflate(&stream, Z_NO_FLUSH) == Z_DATA_ERROR) fail("damaged Aseprite file: {}", stream.msg);
    if (stream.avail_out > 0) fail("{}", too_few_pixels);
    for (int i = 0; i < count; ++i) visit(y++, &rows[row_bytes * i]);
  }
}

}  // namespace

void for_each_row(const Raster& raster, FunctionRef<void(int, const std::uint8_t*)> visit) {
  if (raster.size.y == 0) return;
  if (raster.compressed) return inflate_rows(raster, visit);
  const std::size_t row_bytes = bytes_per_row(raster);
  if (raster.bytes.size() / row_bytes < static_cast<std::size_t>(raster.size.y)) fail("{}", too_few_pixels);
  const auto* first = reinterpret_cast<const std::uint8_t*>(raster.bytes.data());
  for (int y = 0; y < raster.size.y; ++y) visit(y, first + row_bytes * y);
}

void unpack(Raster& raster, std::string& storage) {
  const std::size_t row_bytes = bytes_per_row(raster);
  storage.reserve(row_bytes * raster.size.y);
  for_each_row(raster,
               [&](int, const std::uint8_t* row) { storage.append(reinterpret_cast<const char*>(row), row_bytes); });
  raster.compressed = false;
  raster.bytes = storage;
}

}  // namespace salvo::aseprite
