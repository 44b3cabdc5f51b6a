#pragma once

namespace salvo {

// Whether `./run ship` is building this, for computers that have nothing of the author's.
#ifdef SALVO_SHIPPED
inline constexpr bool shipped = true;
#else
inline constexpr bool shipped = false;
#endif

}  // namespace salvo
