#include <webp/decode.h>
#include <webp/demux.h>

#include <cstring>
#include <memory>
#include <span>

#include "assets/art/importers.hpp"
#include "assets/art/pictures.hpp"

namespace salvo {
namespace {

WebPData webp_data(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

// The file's headers, read without decoding a picture.
class WebpIndex {
 public:
  explicit WebpIndex(std::string_view bytes) {
    const WebPData data = webp_data(bytes);
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    demuxer_.reset(WebPDemuxPartial(&data, &state));
    if (state == WEBP_DEMUX_PARSE_ERROR) fail("damaged WebP: its headers are invalid");
    if (state != WEBP_DEMUX_DONE || !demuxer_) fail("the WebP is cut short");
  }

  int operator[](WebPFormatFeature feature) const { return static_cast<int>(WebPDemuxGetI(demuxer_.get(), feature)); }
  ivec2 size() const { return {(*this)[WEBP_FF_CANVAS_WIDTH], (*this)[WEBP_FF_CANVAS_HEIGHT]}; }

 private:
  std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> demuxer_{nullptr, WebPDemuxDelete};
};

// The first `count` frames. libwebp blends and disposes of each on a canvas that starts transparent, as browsers do.
std::vector<Artwork::Frame> decode_webp_frames(std::string_view bytes, ivec2 size, int count) {
  const WebPData data = webp_data(bytes);
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                   WebPAnimDecoderDelete);
  std::vector<Artwork::Frame> frames;
  for (int start_ms = 0, end_ms = 0; std::ssize(frames) < count; start_ms = end_ms) {
    std::uint8_t* canvas = nullptr;
    if (!decoder || !WebPAnimDecoderGetNext(decoder.get(), &canvas, &end_ms)) {
      fail("damaged WebP: frame {} cannot be decoded", frames.size());
    }
    Artwork::Frame& frame = frames.emplace_back();
    frame.image = Image(size.x, size.y);
    std::memcpy(frame.image.pixels.data(), canvas, std::span(frame.image.pixels).size_bytes());
    frame.duration_ms = browser_frame_ms(static_cast<unsigned>(end_ms) - static_cast<unsigned>(start_ms));
  }
  return frames;
}

}  // namespace

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

bool is_animated_webp(std::string_view bytes) {
  constexpr std::size_t flags_at = 20;
  return is_webp(bytes) && bytes.size() > flags_at && bytes.substr(12, 4) == "VP8X" && bytes[flags_at] & ANIMATION_FLAG;
}

ivec2 webp_size(std::string_view bytes) { return WebpIndex(bytes).size(); }

Image decode_webp(std::string_view bytes) {
  const ivec2 size = webp_size(bytes);
  if (is_animated_webp(bytes)) return std::move(decode_webp_frames(bytes, size, 1)[0].image);
  Image image(size.x, size.y);
  const WebPData data = webp_data(bytes);
  if (!WebPDecodeRGBAInto(data.bytes, data.size, reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                          std::span(image.pixels).size_bytes(), size.x * static_cast<int>(sizeof(Color)))) {
    fail("damaged WebP: its picture cannot be decoded");
  }
  return image;
}

Artwork read_animated_webp(std::string_view bytes, Budget& budget) {
  const WebpIndex index(bytes);
  const int count = index[WEBP_FF_FRAME_COUNT];
  budget.take_frames(count);
  budget.take_pictures(index.size(), count + 2);  // libwebp keeps two canvases of its own
  Artwork artwork{decode_webp_frames(bytes, index.size(), count)};
  artwork.clips.push_back(clip_of_all(artwork));
  artwork.clips.back().plays = index[WEBP_FF_LOOP_COUNT];
  return artwork;
}

}  // namespace salvo
