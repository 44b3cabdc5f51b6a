#pragma once

#include <salvo/app/playable.hpp>

namespace flappy {

salvo::Playable playable();

}  // namespace flappy
