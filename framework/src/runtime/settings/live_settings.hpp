#pragma once

#include <salvo/runtime/settings.hpp>

namespace salvo {

// Gives `target` the values of `source`, which has its type, but for the settings marked `restart`. An item that is new
// in a list is copied whole. Nothing is checked.
void copy_live_settings(const AnySettings& source, AnySettings& target);

}  // namespace salvo
