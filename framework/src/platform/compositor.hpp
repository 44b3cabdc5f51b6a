#pragma once

#include <memory>
#include <salvo/core/math.hpp>

struct GLFWmonitor;
struct GLFWwindow;

namespace salvo {

// What a window must ask its compositor, because GLFW does not: under Wayland a window has no position, and a swap
// with vsync never returns while the window is hidden.
class Compositor {
 public:
  static std::unique_ptr<Compositor> of(GLFWwindow* window);  // null on any other window system
  virtual ~Compositor() = default;

  virtual void watch_frame(ivec2 size) = 0;  // before each swap, with the window's size
  virtual bool wants_frame() const = 0;      // it is done with the last one; a hidden window is not asked for more
  virtual bool placed() const = 0;           // `monitor` has its answer, which takes a frame on the screen
  virtual GLFWmonitor* monitor() const = 0;  // that showed the last frame; null where the compositor does not say
};

}  // namespace salvo
