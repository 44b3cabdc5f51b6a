#include "platform/compositor.hpp"

namespace salvo {

std::unique_ptr<Compositor> Compositor::of(GLFWwindow*) { return nullptr; }

}  // namespace salvo
