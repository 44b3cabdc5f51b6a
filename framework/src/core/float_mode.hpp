// The rules need IEEE 754's default arithmetic: rounding to nearest, and no flushing of tiny numbers to zero. That is a
// mode of each thread, which any library in the process can change, as one linked with -ffast-math does when it loads.
#pragma once

namespace salvo {

void use_standard_float_mode();  // on this thread; next to free when it is in force already
void check_float_mode();         // after the game's own code: throws an Error if that has changed it

}  // namespace salvo
