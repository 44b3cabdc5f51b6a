#include "renderers/display.hpp"

#include <glad/gl.h>
// After glad, which takes the place of the system's OpenGL header.
#include <GLFW/glfw3.h>

#include <algorithm>
#include "draw/letterbox.hpp"

namespace salvo::bench {

Display::Display(const DisplayOptions& options) {
  if (options.headless) {
    headless_.emplace(options.device);
  } else {
    window_.emplace(WindowOptions{.title = "salvo-bench", .size = options.size, .vsync = false});
  }
  add_renderer(gl::Path::automatic);
  target_.emplace(options.size);
  release();
}

gl::Renderer& Display::add_renderer(gl::Path path) {
  const gl::Loader loader = window_ ? glfwGetProcAddress : HeadlessContext::loader();
  return renderers_.try_emplace(path, loader, gl::RendererOptions{.path = path}).first->second;
}

Display::~Display() { make_current(); }

void Display::make_current() { window_ ? window_->make_current() : headless_->make_current(); }

void Display::release() { window_ ? window_->release() : headless_->release(); }

void Display::present() {
  constexpr std::chrono::milliseconds pause{30};
  if (!window_ || std::chrono::steady_clock::now() - presented_ < pause) return;
  const ivec2 pixels = window_->pixels();
  const gl::Surface source = *target_;
  const PixelRect box = Letterbox(source.size, {0, 0, pixels.x, pixels.y}).pixels;
  gl::bind({.size = pixels});
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer);
  glBlitFramebuffer(0, 0, source.size.x, source.size.y, box.x, box.y, box.x + box.width, box.y + box.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  window_->swap();
  glFinish();  // or the next frame would pay for the copy
  presented_ = std::chrono::steady_clock::now();
}

bool Display::closed() {
  if (!window_) return false;
  const auto is_escape = [](const Event& event) {
    return event.kind == Event::Kind::press && event.control == "escape";
  };
  return std::ranges::any_of(window_->poll(), is_escape) || window_->closing();
}

}  // namespace salvo::bench
