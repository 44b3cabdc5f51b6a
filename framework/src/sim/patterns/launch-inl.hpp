// The include guard is Highway's.
#if defined(SALVO_LAUNCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SALVO_LAUNCH_INL
#undef SALVO_LAUNCH_INL
#else
#define SALVO_LAUNCH_INL
#endif

#include "sim/steering/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace salvo::HWY_NAMESPACE {

// A bullet that stands still crawls instead, so that its velocity keeps its direction.
HWY_INLINE Floats at_least(Floats speed, float slowest) {
  return IfThenElse(Abs(speed) > splat(slowest), speed, splat(slowest));
}

}  // namespace salvo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
