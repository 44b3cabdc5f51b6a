#include "platform/gamepads.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <salvo/sim/input.hpp>

namespace salvo {
namespace {

constexpr std::size_t buttons = GLFW_GAMEPAD_BUTTON_LAST + 1;
constexpr float dead_zone = 0.25F;
constexpr float rim = 0.95F;
constexpr float straight_slope = 0.4F;  // a push within 22 degrees of an axis is along it
// Triggers rest at -1, but one that the pad lacks reads 0.
constexpr float trigger_point = 0.1F;

using Amounts = std::array<float, pad_controls.size()>;

// Writes left, right, up and down.
void read_stick(vec2 raw, float* amounts) {
  const auto without_slant = [](float along, float across) {
    return std::copysign(std::fmax(std::abs(along) - straight_slope * std::abs(across), 0.0F), along);
  };
  const float push = std::clamp((length(raw) - dead_zone) / (rim - dead_zone), 0.0F, 1.0F);
  const vec2 stick = unit({without_slant(raw.x, raw.y), without_slant(raw.y, raw.x)}) * push;
  std::ranges::copy(std::array{-stick.x, stick.x, -stick.y, stick.y}, amounts);
}

Amounts amounts_of(const GLFWgamepadstate& pad) {
  Amounts amounts{};
  for (std::size_t i = 0; i < buttons; ++i) amounts[i] = pad.buttons[i] == GLFW_PRESS ? 1 : 0;
  read_stick({pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]}, &amounts[buttons]);
  read_stick({pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]}, &amounts[buttons + 4]);
  amounts[buttons + 8] = pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] > trigger_point ? 1 : 0;
  amounts[buttons + 9] = pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] > trigger_point ? 1 : 0;
  return amounts;
}

}  // namespace

Gamepads read_gamepads() {
  Gamepads pads;
  for (int socket = GLFW_JOYSTICK_1; socket <= GLFW_JOYSTICK_LAST; ++socket) {
    GLFWgamepadstate pad;
    if (glfwGetGamepadState(socket, &pad) != GLFW_TRUE) continue;
    ++pads.attached;
    const Amounts amounts = amounts_of(pad);
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      const auto level = static_cast<std::uint8_t>(std::lround(std::fmax(amounts[i], 0.0F) * Input::full));
      pads.levels[i] = std::max(pads.levels[i], level);
    }
  }
  return pads;
}

}  // namespace salvo
