#pragma once

#include <salvo/host/playable.hpp>

namespace horde {

salvo::Playable playable();

}  // namespace horde
