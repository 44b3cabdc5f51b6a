#pragma once

#include <salvo/host/playable.hpp>

namespace flappy {

salvo::Playable playable();

}  // namespace flappy
