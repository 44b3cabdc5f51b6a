// Grid::cell and Grid::key, a vector at a time. The include guard is Highway's.
#if defined(SALVO_GRID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SALVO_GRID_INL
#undef SALVO_GRID_INL
#else
#define SALVO_GRID_INL
#endif

#include "sim/collision/grid.hpp"
#include "sim/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

HWY_INLINE Ints cells_of(const Grid& grid, Floats positions) { return ConvertTo(di, positions * splat(grid.scale)); }

HWY_INLINE Bits keys_of(const Grid& grid, Ints columns, Ints rows) {
  return And(BitCast(du, rows) * Set(du, grid.row_keys) + BitCast(du, columns), Set(du, grid.last_key));
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
