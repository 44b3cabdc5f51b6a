// Crowd::cell and Crowd::key, a vector at a time. The include guard is Highway's.
#if defined(SALVO_CROWD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SALVO_CROWD_INL
#undef SALVO_CROWD_INL
#else
#define SALVO_CROWD_INL
#endif

#include "sim/lanes-inl.hpp"
#include "sim/steering/crowd.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

HWY_INLINE Ints cells_at(const Crowd& crowd, Floats positions) {
  return ConvertTo(di, positions * splat(crowd.cells_per_pixel));
}

HWY_INLINE Bits keys_at(const Crowd& crowd, Floats x, Floats y) {
  const Bits keys = BitCast(du, cells_at(crowd, y)) * Set(du, crowd.row_keys) + BitCast(du, cells_at(crowd, x));
  return And(keys, Set(du, crowd.last_key));
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
