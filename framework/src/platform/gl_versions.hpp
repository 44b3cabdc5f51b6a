#pragma once

#include <array>

namespace salvo {

// The versions of OpenGL to ask for, in turn. Some drivers give exactly what is asked, and the tile compositor
// needs 4.3.
inline constexpr std::array<std::array<int, 2>, 2> gl_versions{{{4, 3}, {3, 3}}};

}  // namespace salvo
