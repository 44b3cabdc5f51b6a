// A control is anything that can be bound to an action: a name from keys() or from pad_controls.
#pragma once

#include <string_view>

namespace salvo {

enum class Device { keyboard, mouse, pad };

Device device_of(std::string_view control);
// The same name, in memory that lasts. An unknown one is an Error that gives the nearest.
std::string_view control_named(std::string_view name);
// What the keyboard's layout prints on a key, such as "z" for "w" on a French one. Empty for a key that types nothing.
// Needs an open window, and lasts until the layout changes.
std::string_view printed_on(std::string_view control);

}  // namespace salvo
