#pragma once

#include <salvo/app/playable.hpp>

namespace horde {

salvo::Playable playable();

}  // namespace horde
