#include "devtools/overlay/gui_input.hpp"

#include <imgui.h>
#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#define SALVO_GLFW_BACKEND
#elif __has_include(<imgui_impl_glfw.h>)
#include <imgui_impl_glfw.h>
#define SALVO_GLFW_BACKEND
#endif

#include <algorithm>
#include <array>

#include "platform/page.hpp"

namespace salvo {

#ifdef SALVO_GLFW_BACKEND

GuiInput::GuiInput(Window& window) : window_(window) { ImGui_ImplGlfw_InitForOpenGL(window_.handle(), true); }
GuiInput::~GuiInput() { ImGui_ImplGlfw_Shutdown(); }
void GuiInput::begin_frame() { ImGui_ImplGlfw_NewFrame(); }

#else  // A page has no GLFW, so its events are passed on. `./run ship` builds it with Dear ImGui 1.86.

namespace {

// In the order of ImGuiKey, which is also their place in KeysDown. The modifiers follow.
constexpr std::array<std::string_view, ImGuiKey_COUNT + 2> gui_keys{
    "tab", "left",   "right",  "up",        "down",  "page_up", "page_down",    "home",
    "end", "insert", "delete", "backspace", "space", "enter",   "escape",       "keypad_enter",
    "a",   "c",      "v",      "x",         "y",     "z",       "left_control", "left_shift"};
constexpr std::array<std::string_view, 3> gui_buttons{"mouse_left", "mouse_right", "mouse_middle"};

}  // namespace

GuiInput::GuiInput(Window& window) : window_(window) {
  for (int key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
}

GuiInput::~GuiInput() = default;

void GuiInput::begin_frame() {
  ImGuiIO& io = ImGui::GetIO();
  // A release waits for the next frame, so that a click within one frame is seen.
  for (bool* down : released_) *down = false;
  released_.clear();
  for (const Event& event : window_.events()) {
    if (event.kind == Event::Kind::pointer) io.MousePos = {event.position.x, event.position.y};
    io.MouseWheel += event.scroll.y;
    const auto follow = [&](std::span<const std::string_view> names, bool* states) {
      const auto found = std::ranges::find(names, event.control);
      if (found == names.end()) return;
      bool* down = states + (found - names.begin());
      std::erase(released_, down);
      if (event.kind == Event::Kind::release) released_.push_back(down);
      if (event.kind == Event::Kind::press) *down = true;
    };
    follow(gui_keys, io.KeysDown);
    follow(gui_buttons, io.MouseDown);
  }
  io.KeyCtrl = io.KeysDown[ImGuiKey_COUNT];
  io.KeyShift = io.KeysDown[ImGuiKey_COUNT + 1];
  io.AddInputCharactersUTF8(take_typed_text().c_str());
}

#endif

}  // namespace salvo
