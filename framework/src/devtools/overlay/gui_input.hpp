#pragma once

#include "platform/window.hpp"

namespace salvo {

// Tells the current Dear ImGui context about a window's keys and pointer.
class GuiInput {
 public:
  explicit GuiInput(Window& window);
  ~GuiInput();
  GuiInput(const GuiInput&) = delete;
  GuiInput& operator=(const GuiInput&) = delete;

  void begin_frame();

 private:
  Window& window_;
  std::vector<bool*> released_;  // without GLFW: the keys and buttons that were let go in the last frame
};

}  // namespace salvo
