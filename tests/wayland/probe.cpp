// Opens a window as a game does, and prints what it knows until it is told to end. `check` runs it.
#include <fmt/format.h>

#include <cstdio>
#include <string_view>

#include "platform/controls.hpp"
#include "platform/interruption.hpp"
#include "platform/window.hpp"

int main(int count, char** arguments) {
  using namespace salvo;
  const DeferredInterruption interruption;
  Window window({.title = "probe", .fullscreen = count > 1 && std::string_view(arguments[1]) == "--fullscreen"});
  fmt::print("rate {}\nkey '{}'\n", Window::refresh_rate(), printed_on("w"));
  const auto clear = reinterpret_cast<void (*)(unsigned)>(Window::loader()("glClear"));
  for (int frame = 1; !DeferredInterruption::happened(); ++frame) {
    window.poll();
    clear(0x4000);
    window.swap();
    fmt::print("frame {} size {}x{} pixels {}x{}\n", frame, window.size().x, window.size().y, window.pixels().x,
               window.pixels().y);
    std::fflush(stdout);
  }
}
