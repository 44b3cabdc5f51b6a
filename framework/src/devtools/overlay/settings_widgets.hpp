#pragma once

#include <salvo/runtime/settings.hpp>

namespace salvo {

// These show a widget for each setting that they cover, and return whether one was changed.
bool edit_featured(AnySettings& settings);  // a section, for those that are marked `featured`
bool edit_settings(AnySettings& settings);

}  // namespace salvo
