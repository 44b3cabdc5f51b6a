#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <salvo/core/error.hpp>
#include <utility>
#include "platform/window.hpp"

namespace salvo {
namespace {

// GLFW reports harmless things here too, such as asking Wayland for a window's position.
std::string last_error;

bool start_glfw() {
  static const bool started = [] {
    glfwSetErrorCallback([](int, const char* description) { last_error = description; });
#if defined(GLFW_PLATFORM) && defined(__linux__)
    // Trying Wayland where there is none makes its library print a complaint.
    if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11)) {
      glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (!glfwInit()) return false;
    std::atexit(glfwTerminate);
    return true;
  }();
  return started;
}

Window& owner(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

vec2 cursor_on_desktop(GLFWwindow* handle) {
  ivec2 corner{0};
  glm::dvec2 cursor{0};
  glfwGetWindowPos(handle, &corner.x, &corner.y);
  glfwGetCursorPos(handle, &cursor.x, &cursor.y);
  return vec2(corner) + vec2(cursor);
}

ivec2 screen_size() {
  ivec2 size{0};
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &size.x, &size.y);
  return size;
}

ivec2 shrunk_to_screen(ivec2 size) {
  const vec2 room = vec2(screen_size()) * 0.9F / vec2(size);
  const float factor = std::min({room.x, room.y, 1.0F});
  return factor > 0 ? ivec2(vec2(size) * factor) : size;
}

// The one that holds the middle of the window.
GLFWmonitor* monitor_of(GLFWwindow* handle, ivec2 size) {
  if (GLFWmonitor* own = glfwGetWindowMonitor(handle)) return own;
  ivec2 position{0};
  glfwGetWindowPos(handle, &position.x, &position.y);
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    ivec2 corner{0};
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const ivec2 at = position + size / 2 - corner;
    if (mode && at.x >= 0 && at.y >= 0 && at.x < mode->width && at.y < mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

bool has_display() { return start_glfw(); }

Window::Window(const WindowOptions& options) : vsync_(options.vsync) {
  if (!start_glfw()) fail("cannot open a window ({}); --headless needs none", last_error);
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);  // with either buffer, Mesa's software driver leaves its fast path
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.exact_size ? GLFW_FALSE : GLFW_TRUE);
  // The same for Wayland. GLFW 3.4 also calls it GLFW_SCALE_FRAMEBUFFER.
  glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, options.exact_size ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  handle_ = glfwCreateWindow(options.size.x, options.size.y, options.title.c_str(), nullptr, nullptr);
  if (!handle_) fail("cannot open a window with OpenGL 3.3 ({}); on Debian, install libgl1-mesa-dri", last_error);
  listen();
  if (const ivec2 fitting = shrunk_to_screen(size()); !options.exact_size && fitting != size()) {
    glfwSetWindowSize(handle_, fitting.x, fitting.y);
  }
  glfwShowWindow(handle_);
  make_current();
  glfwSwapInterval(vsync_ ? 1 : 0);
  set_fullscreen(options.fullscreen);
}

Window::~Window() { glfwDestroyWindow(handle_); }

void Window::listen() {
  arriving_.reserve(64);
  events_.reserve(64);
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(
      handle_, [](GLFWwindow* handle, int code, int, int action, int) { owner(handle).add_key(code, false, action); });
  glfwSetMouseButtonCallback(
      handle_, [](GLFWwindow* handle, int code, int action, int) { owner(handle).add_key(code, true, action); });
  glfwSetCursorPosCallback(handle_,
                           [](GLFWwindow* handle, double x, double y) { owner(handle).move_cursor(glm::dvec2(x, y)); });
  cursor_outside_ = cursor_on_desktop(handle_);
  glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
    Window& window = owner(handle);
    window.cursor_entered_ = entered != 0;
    if (!entered) window.cursor_outside_ = cursor_on_desktop(handle);
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    owner(handle).add({.kind = Event::Kind::scroll, .scroll = glm::dvec2(x, y)});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    for (const char* path : std::span(paths, count)) owner(handle).add({.kind = Event::Kind::drop, .path = path});
  });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
    // X11 also reports a loss as the focus passes from "under the pointer" to the window itself.
    if (!focused && !glfwGetWindowAttrib(handle, GLFW_FOCUSED)) owner(handle).add({.kind = Event::Kind::focus_lost});
  });
  // On X11 each question about the window is a round trip to the server, so the answers are kept.
  const auto measure = [](GLFWwindow* handle, int, int) {
    Window& window = owner(handle);
    glfwGetWindowSize(handle, &window.size_.x, &window.size_.y);
    glfwGetFramebufferSize(handle, &window.pixels_.x, &window.pixels_.y);
  };
  glfwSetWindowSizeCallback(handle_, measure);
  glfwSetFramebufferSizeCallback(handle_, measure);
  glfwSetWindowIconifyCallback(handle_,
                               [](GLFWwindow* handle, int minimised) { owner(handle).minimised_ = minimised; });
  measure(handle_, 0, 0);
}

// A window that opens, moves or grows under a still pointer is told of it just as if the pointer had moved in.
void Window::move_cursor(vec2 position) {
  cursor_ = cursor_to_pixels(position, size(), pixels());
  if (std::exchange(cursor_entered_, false) && cursor_on_desktop(handle_) == cursor_outside_) return;
  if (!arriving_.empty() && arriving_.back().kind == Event::Kind::pointer) arriving_.pop_back();
  add({.kind = Event::Kind::pointer});
}

void Window::add_key(int code, bool mouse, int action) {
  const auto key = std::ranges::find_if(keys(), [&](const Key& k) { return k.code == code && k.mouse == mouse; });
  if (key == keys().end()) return;
  using Kind = Event::Kind;
  add({.kind = action == GLFW_PRESS ? Kind::press : (action == GLFW_REPEAT ? Kind::repeat : Kind::release),
       .control = key->name});
}

void Window::add(Event event) {
  event.position = cursor_;
  arriving_.push_back(std::move(event));
}

std::span<const Event> Window::poll() {
  glfwPollEvents();
  events_.clear();
  std::swap(events_, arriving_);
  return events_;
}

void Window::swap() { glfwSwapBuffers(handle_); }
void Window::make_current() { glfwMakeContextCurrent(handle_); }
void Window::release() { glfwMakeContextCurrent(nullptr); }
bool Window::closing() const { return glfwWindowShouldClose(handle_); }
bool Window::fullscreen() const { return glfwGetWindowMonitor(handle_) != nullptr; }
void Window::set_title(const std::string& title) { glfwSetWindowTitle(handle_, title.c_str()); }
Window::Loader Window::loader() { return glfwGetProcAddress; }

float Window::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return scale > 0 ? scale : 1;
}

int Window::refresh_rate() const {
  GLFWmonitor* monitor = monitor_of(handle_, size());
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  return mode && mode->refreshRate > 0 ? mode->refreshRate : 60;
}

void Window::set_fullscreen(bool on) {
  if (on == fullscreen()) return;
  if (on) {
    GLFWmonitor* monitor = monitor_of(handle_, size());
    const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    if (!mode) return;
    glfwGetWindowPos(handle_, &windowed_position_.x, &windowed_position_.y);
    windowed_size_ = size();
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  } else {
    glfwSetWindowMonitor(handle_, nullptr, windowed_position_.x, windowed_position_.y, windowed_size_.x,
                         windowed_size_.y, GLFW_DONT_CARE);
  }
  glfwSwapInterval(vsync_ ? 1 : 0);
}

vec2 cursor_to_pixels(vec2 cursor, ivec2 size, ivec2 pixels) {
  return size.x > 0 && size.y > 0 ? cursor * vec2(pixels) / vec2(size) : vec2(0);
}

}  // namespace salvo
