// The controls that a game's actions have until the player changes them.
#pragma once

#include <salvo/runtime/rules.hpp>
#include <span>
#include <vector>

namespace salvo {

enum class KeyboardHalf { left, right };

// An action with no keys of its own gets the usual ones of its name, or else a number key.
std::vector<Action> with_usual_keys(std::span<const Action> actions);
// From those, for one of two who share the keyboard. An action keeps its keys that lie in the half, or gets a spare
// one.
std::vector<Action> on_keyboard_half(std::span<const Action> usual, KeyboardHalf half);
std::vector<Action> on_gamepad(std::span<const Action> usual);

}  // namespace salvo
