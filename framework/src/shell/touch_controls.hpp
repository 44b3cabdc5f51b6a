#pragma once

#include <salvo/assets/messages.hpp>
#include <vector>

#include "input/bindings.hpp"
#include "platform/page.hpp"

namespace salvo {

// What a touch screen needs, beyond taps of the picture, to play a game with these bindings.
std::vector<TouchControl> touch_controls(const Bindings& bindings, const Messages& messages);

}  // namespace salvo
