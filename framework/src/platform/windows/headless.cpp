// Windows has no context without a window, so this one has a window that is never shown.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <salvo/core/error.hpp>
#include <salvo/platform/headless.hpp>

#include "platform/gl_versions.hpp"
#include "platform/window.hpp"

namespace salvo {

HeadlessContext::HeadlessContext(std::optional<int> device) {
  if (device.value_or(0) != 0) fail("there is no OpenGL device {}; this computer has 1, numbered from 0", *device);
  if (has_display()) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    for (const auto [major, minor] : gl_versions) {
      glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
      glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
      context_ = glfwCreateWindow(1, 1, "", nullptr, nullptr);
      if (context_) break;
    }
  }
  if (!context_) fail("no OpenGL 3.3 driver was found; install your graphics card's driver");
  make_current();
}

HeadlessContext::~HeadlessContext() { glfwDestroyWindow(static_cast<GLFWwindow*>(context_)); }

void HeadlessContext::make_current() { glfwMakeContextCurrent(static_cast<GLFWwindow*>(context_)); }

void HeadlessContext::release() {
  if (glfwGetCurrentContext() == context_) glfwMakeContextCurrent(nullptr);
}

HeadlessContext::Loader HeadlessContext::loader() { return glfwGetProcAddress; }

}  // namespace salvo
