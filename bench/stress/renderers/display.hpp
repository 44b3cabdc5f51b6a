#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <salvo/gl/renderer.hpp>
#include <salvo/platform/headless.hpp>

#include "platform/window.hpp"

namespace salvo::bench {

struct DisplayOptions {
  ivec2 size{1280, 720};
  bool headless = true;
  std::optional<int> device;
};

// Salvo's OpenGL context, its renderer and the picture that is measured. Frames always go to a target, and a window
// only shows copies, so that neither vsync nor a compositor nor the window's size touches a figure.
class Display {
 public:
  explicit Display(const DisplayOptions& options);  // leaves no context current
  ~Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;

  void make_current();
  void release();
  void present();  // copies the target to the window, if there is one and it is time to
  bool closed();   // the user has closed the window or pressed Escape

  // Each path has a renderer of its own, made on first use, for which the context must be current.
  gl::Renderer& renderer(gl::Path path = gl::Path::automatic) {
    return renderers_.contains(path) ? renderers_.at(path) : add_renderer(path);
  }
  const gl::Target& target() const { return *target_; }

 private:
  gl::Renderer& add_renderer(gl::Path path);

  std::optional<HeadlessContext> headless_;
  std::optional<Window> window_;
  std::map<gl::Path, gl::Renderer> renderers_;
  std::optional<gl::Target> target_;
  std::chrono::steady_clock::time_point presented_;
};

}  // namespace salvo::bench
