#pragma once

#include <salvo/core/math.hpp>
#include <salvo/detail/function_ref.hpp>
#include <span>

namespace salvo {

// Calls `add` with the corners of triangles that fill a polygon, whose three or more points go clockwise. If its edges
// cross, some of the triangles overlap or lie outside it.
void triangulate(std::span<const vec2> points, FunctionRef<void(vec2, vec2, vec2)> add);

}  // namespace salvo
