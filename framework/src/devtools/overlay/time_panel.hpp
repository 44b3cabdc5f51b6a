#pragma once

#include "host/time_control.hpp"

namespace salvo {

void show_time_panel(TimeControl& control, const Timeline& timeline, bool replay);

}  // namespace salvo
