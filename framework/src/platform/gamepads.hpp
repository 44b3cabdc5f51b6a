#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace salvo {

// What can be bound on a gamepad. The buttons are in GLFW's order, and named as on an Xbox pad.
inline constexpr std::array<std::string_view, 25> pad_controls{"pad_a",          "pad_b",           "pad_x",
                                                               "pad_y",          "pad_lb",          "pad_rb",
                                                               "pad_back",       "pad_start",       "pad_guide",
                                                               "pad_ls",         "pad_rs",          "pad_up",
                                                               "pad_right",      "pad_down",        "pad_left",
                                                               "pad_stick_left", "pad_stick_right", "pad_stick_up",
                                                               "pad_stick_down", "pad_stick2_left", "pad_stick2_right",
                                                               "pad_stick2_up",  "pad_stick2_down", "pad_lt",
                                                               "pad_rt"};

// Every attached pad, read as one.
struct Gamepads {
  int attached = 0;
  std::array<std::uint8_t, pad_controls.size()> levels{};  // 0 to Input::full
};

// Looks at every socket each time, so a pad may come and go at any moment. Needs an open window.
Gamepads read_gamepads();

}  // namespace salvo
