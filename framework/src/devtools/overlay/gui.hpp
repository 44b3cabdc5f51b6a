#pragma once

#include <optional>

#include "devtools/overlay/gui_input.hpp"
#include "host/tools.hpp"

namespace salvo {

// Dear ImGui with its backends, its font and Salvo's style. The OpenGL context must be current.
class Gui final : public PanelLayer {
 public:
  Gui(Window* window, float scale);  // with no window, it has no input
  ~Gui() override;
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void begin_frame(ivec2 pixels, double seconds) override;
  void end_frame() override;
  void draw() override;
  Capture capture() const override;

 private:
  std::optional<GuiInput> input_;
};

}  // namespace salvo
