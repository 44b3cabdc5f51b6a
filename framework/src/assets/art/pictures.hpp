// Still pictures: decoding them, and the few operations that importers share.
#pragma once

#include <salvo/assets/image.hpp>
#include <string_view>

#include "assets/art/budget.hpp"

namespace salvo {

ivec2 png_size(std::string_view bytes);
Image decode_png(std::string_view bytes);
ivec2 jpeg_size(std::string_view bytes);
Image decode_jpeg(std::string_view bytes);
bool is_webp(std::string_view bytes);
ivec2 webp_size(std::string_view bytes);
Image decode_webp(std::string_view bytes);  // an animation gives its first frame

bool is_picture(std::string_view bytes);     // whether they begin as a PNG, a JPEG or a WebP does
ivec2 picture_size(std::string_view bytes);  // reads only the header
Image decode_picture(std::string_view bytes);
Image read_picture(std::string_view bytes, Budget& budget);

bool is_data_uri(std::string_view text);
Image read_data_uri(std::string_view uri, Budget& budget);

Image crop(const Image& image, PixelRect area);
Color over(Color top, Color bottom);  // source-over blending of straight alpha

}  // namespace salvo
