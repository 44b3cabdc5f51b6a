// More columns for hit shapes, beside Radius and Box. A line is grown by the Radius, and lies along the Rotation.
// In a pool without that column it lies along the velocity.
#pragma once

#include <salvo/sim/columns.hpp>

namespace salvo {

struct Capsule : Column<float> {};  // the length of a line that is centred on the position: an oval bullet
struct Beam : Column<float> {};     // the length of a line that starts at the position: a straight laser
struct Warning : Column<float> {};  // seconds from the start of its clip in which `collide` and `cast` pass it by

template <>
inline constexpr bool detail::is_shape_column<Capsule> = true;
template <>
inline constexpr bool detail::is_shape_column<Beam> = true;

}  // namespace salvo
