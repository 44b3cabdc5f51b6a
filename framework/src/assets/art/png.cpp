#include <spng.h>

#include <cstdlib>
#include <memory>
#include <span>

#include "assets/art/pictures.hpp"

namespace salvo {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

constexpr std::size_t max_metadata_bytes = 1 << 26;
constexpr std::string_view last_chunk = "IEND\xAE\x42\x60\x82";  // with its checksum, which libspng does not read

void check(int status) {
  if (status == SPNG_IO_EOF) fail("the PNG is cut short");
  if (status != SPNG_OK) fail("damaged PNG: {}", spng_strerror(status));
}

Context open(std::string_view bytes) {
  Context context(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_chunk_limits(context.get(), max_metadata_bytes, max_metadata_bytes));
  check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
  return context;
}

ivec2 size_of(const Context& context) {
  spng_ihdr header{};
  check(spng_get_ihdr(context.get(), &header));
  return {header.width, header.height};
}

}  // namespace

ivec2 png_size(std::string_view bytes) { return size_of(open(bytes)); }

Image decode_png(std::string_view bytes) {
  const Context context = open(bytes);
  const ivec2 size = size_of(context);
  Image image(size.x, size.y);
  check(spng_decode_image(context.get(), image.pixels.data(), std::span(image.pixels).size_bytes(), SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS));
  check(spng_decode_chunks(context.get()));
  if (bytes.rfind(last_chunk) == std::string_view::npos) check(SPNG_IO_EOF);
  return image;
}

std::string encode_png(const Image& image) {
  const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{.width = static_cast<std::uint32_t>(image.width),
                   .height = static_cast<std::uint32_t>(image.height),
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  const auto check_encoded = [&](int status) {
    if (status != SPNG_OK) fail("cannot make a PNG of {}x{}: {}", image.width, image.height, spng_strerror(status));
  };
  check_encoded(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
  check_encoded(spng_set_ihdr(context.get(), &header));
  check_encoded(spng_encode_image(context.get(), image.pixels.data(), std::span(image.pixels).size_bytes(),
                                  SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  std::size_t size = 0;
  int status = SPNG_OK;
  const std::unique_ptr<void, decltype(&std::free)> bytes(spng_get_png_buffer(context.get(), &size, &status),
                                                          std::free);
  check_encoded(status);
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace salvo
