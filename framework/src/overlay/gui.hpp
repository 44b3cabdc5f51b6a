#pragma once

#include <salvo/platform/window.hpp>

namespace salvo {

// What Dear ImGui wants for itself.
struct Capture {
  bool keyboard = false;
  bool mouse = false;

  // Releases always reach the game, or a key would stick. So does F1, or the overlay could not be closed.
  bool lets_through(const Event& event) const {
    if (event.kind == Event::Kind::pointer || event.kind == Event::Kind::scroll) return !mouse;
    if (event.kind != Event::Kind::press && event.kind != Event::Kind::repeat) return true;
    return event.key == "f1" || !(event.key.starts_with("mouse_") ? mouse : keyboard);
  }
};

// Dear ImGui with its backends, its font and Salvo's style. The OpenGL context must be current.
class Gui {
 public:
  Gui(Window* window, float scale);  // with no window, it has no input
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void begin_frame(ivec2 pixels, double seconds);
  void end_frame();
  void draw();  // the frame that has ended, into the bound framebuffer
  Capture capture() const;

 private:
  Window* window_;
};

}  // namespace salvo
