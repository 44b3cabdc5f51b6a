#pragma once

#include <salvo/host/playable.hpp>

namespace snake {

salvo::Playable playable();

}  // namespace snake
