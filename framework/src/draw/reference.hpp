// A slow, plain rasteriser that needs no OpenGL: the right answer for tests and benchmarks.
#pragma once

#include <salvo/draw/canvas.hpp>

namespace salvo {

// Draws images from first principles, sharing nothing with the canvas or the atlas. Units are pixels.
class Reference {
 public:
  explicit Reference(ivec2 size, Color background = black) : image_(size.x, size.y, background) {}

  // The pivot is the image's centre unless the style gives one. It does not average an image that it draws small.
  void sprite(const Image& source, vec2 position, const SpriteStyle& style = {}, Filter filter = Filter::linear);
  const Image& image() const { return image_; }

 private:
  Image image_;
};

// What gl::Renderer should make of the same frame. Glow, shaders and pictures are an Error.
Image reference_picture(Canvas& canvas, ivec2 size, const FrameInfo& info, FunctionRef<void()> body);

// Drivers differ by a few levels everywhere, and by more where an edge passes almost through a pixel's centre.
struct Tolerance {
  int levels = 12;            // of 255, in any channel: a pixel that differs by more is wrong
  double wrong_share = 0.02;  // of all pixels
  double mean_levels = 3;     // over all pixels, of each one's worst channel
};

struct Difference {
  bool acceptable = false;
  double wrong_share = 0, mean_levels = 0;
  int worst_levels = 0;
  Image image;  // wrong pixels in red, over a dim copy of the expected picture
};

Difference compare_pictures(const Image& actual, const Image& expected, const Tolerance& tolerance = {});

}  // namespace salvo
