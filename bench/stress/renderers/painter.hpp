// A renderer other than Salvo's own. The peers' modules use this header without linking Salvo.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "measure/results.hpp"
#include "scenes/show.hpp"

namespace salvo::bench {

struct PainterSetup {
  const PainterAtlas& atlas;  // outlives the painter
  ivec2 size;
  bool has_display;
  bool software;  // the driver
};

// It is made and destroyed with no OpenGL context current, and leaves none. The other calls come within a turn.
class Painter {
 public:
  virtual ~Painter() = default;

  virtual void begin_turn() = 0;
  virtual void end_turn() = 0;
  virtual void pack(const Show& show) = 0;  // starts a black frame
  virtual FrameCounts submit() = 0;
  virtual void flush() = 0;  // starts the driver on the frame, without waiting
  virtual void finish() = 0;
  virtual bool choosing() const { return false; }  // see Contestant
  virtual void present() {}                        // shows the frame to the user, if it can; this is not timed
  virtual Image picture() = 0;
  virtual std::string gl_renderer() const = 0;  // at any time
};

// What a peer's module exports. The caller owns the result.
extern "C" [[gnu::visibility("default")]] Painter* salvo_open_painter(const PainterSetup& setup);

inline Image blank_image(ivec2 size) {
  Image image;
  image.width = size.x;
  image.height = size.y;
  image.pixels.resize(static_cast<std::size_t>(size.x) * size.y);
  return image;
}

// Clockwise from the top left of the picture.
inline std::array<vec2, 4> corners(const Sprite& sprite, const PixelRect& cell) {
  vec2 across{0.5F * static_cast<float>(cell.width), 0}, down{0, 0.5F * static_cast<float>(cell.height)};
  if (sprite.rotation != 0) {
    const float radians = sprite.rotation * (std::numbers::pi_v<float> / 180);
    const float sine = std::sin(radians), cosine = std::cos(radians);
    across = across.x * vec2(cosine, sine);
    down = down.y * vec2(-sine, cosine);
  }
  const vec2 center = sprite.position;
  return {center - across - down, center + across - down, center + across + down, center - across + down};
}

}  // namespace salvo::bench
