#pragma once

#include <salvo/runtime/settings.hpp>

namespace salvo {

// These show a widget for each setting that they cover, and return whether one was changed.
bool edit_spawn_rates(AnySettings& settings);  // a section, for "rate", "population" and names ending in "spawn_rate"
bool edit_settings(AnySettings& settings);

}  // namespace salvo
