// salvo-bench reads no gamepads. These take the place of the framework's, so that it is not linked to SDL2, whose
// functions would then stand in for their namesakes in the SDL3 peer.
#include "platform/gamepads.hpp"

namespace salvo {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
Gamepads::Gamepads() = default;
Gamepads::~Gamepads() = default;
std::span<const Gamepad> Gamepads::read() { return pads_; }
bool Gamepads::add_mapping(const std::string& /*line*/) { return true; }
void Gamepads::rumble(int /*id*/, float /*slow*/, float /*fast*/, float /*seconds*/) {}
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace salvo
