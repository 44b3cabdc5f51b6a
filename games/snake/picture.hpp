#pragma once

#include <salvo/app/playable.hpp>

namespace snake {

salvo::Playable playable();

}  // namespace snake
