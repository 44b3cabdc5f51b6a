#include "assets/art/unread_formats.hpp"

#include <algorithm>
#include <array>
#include <salvo/core/error.hpp>

#include "assets/names.hpp"

namespace salvo {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view format;
  std::string_view bytes;
  std::size_t offset = 0;
};

constexpr auto unread_signatures = std::to_array<Signature>({
    {"Photoshop (PSD)", "8BPS"},
    {"GIMP (XCF)", "gimp xcf"},
    {"Krita (KRA)", "application/x-krita", 38},  // a ZIP whose first entry says what it is
    {"OpenRaster (ORA)", "image/openraster", 38},
    {"Clip Studio (CLIP)", "CSFCHUNK"},
    {"Paint.NET (PDN)", "PDN3"},
    {"Adobe Swatch Exchange (ASE)", "ASEF"},
    {"AVIF", "ftypavi", 4},
    {"HEIF", "ftyphei", 4},
    {"HEIF", "ftypmif1", 4},
    {"JPEG XL", "\xFF\x0A"},
    {"JPEG XL", "JXL \r\n", 4},
    {"JPEG 2000", "jP  \r\n", 4},
    {"TIFF", "II*\0"sv},
    {"TIFF", "MM\0*"sv},
    {"QOI", "qoif"},
    {"DDS", "DDS "},
    {"KTX", "\xABKTX"},
    {"OpenEXR", "v/1\x01"},
    {"Radiance (HDR)", "#?RADIANCE"},
    {"PDF", "%PDF"},
    {"BMP", "BM"},
});

constexpr auto unread_extensions = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{".tga", "TGA"}, {".ico", "ICO"}, {".pcx", "PCX"}, {".svg", "SVG"}, {".svgz", "SVG"}, {".kra", "Krita (KRA)"}});

std::string_view unread_format_of(std::string_view bytes, std::string_view file_name) {
  for (const Signature& signature : unread_signatures) {
    if (bytes.substr(std::min(signature.offset, bytes.size())).starts_with(signature.bytes)) return signature.format;
  }
  const std::string extension = extension_of(file_name);
  for (const auto& [known, format] : unread_extensions) {
    if (extension == known) return format;
  }
  return {};
}

}  // namespace

void refuse_unread_format(std::string_view bytes, std::string_view file_name) {
  const std::string_view format = unread_format_of(bytes, file_name);
  if (!format.empty()) fail("its format is {}, which Salvo does not read; export it as PNG", format);
}

}  // namespace salvo
