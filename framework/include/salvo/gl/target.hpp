#pragma once

#include <salvo/assets/image.hpp>
#include <salvo/draw/styles.hpp>

namespace salvo::gl {

// Where a frame goes. A window is {.size = its framebuffer's size}.
struct Surface {
  unsigned framebuffer = 0;
  ivec2 size{0};
};

void bind(Surface surface);   // for other OpenGL code to draw into, with the viewport over all of it
Image read(Surface surface);  // waits for the drawing to end

// A picture to draw into. Make it after a Renderer, and destroy it while the context is still current.
class Target {
 public:
  enum class Depth { bits8, bits16 };  // of each channel; software drivers are faster with 8

  explicit Target(ivec2 size, Depth depth = Depth::bits8);  // a size that the driver cannot hold is an Error
  Target(Target&& other) noexcept;
  Target& operator=(Target&& other) noexcept;
  ~Target();

  ivec2 size() const { return size_; }
  Depth depth() const { return depth_; }
  operator Surface() const { return {framebuffer_, size_}; }
  Picture picture() const { return {texture_, size_}; }  // for Canvas::picture; the id is the OpenGL texture
  Image read() const { return gl::read(*this); }

 private:
  ivec2 size_;
  Depth depth_;
  unsigned texture_ = 0, framebuffer_ = 0;
};

}  // namespace salvo::gl
