#pragma once

#include <salvo/host/playable.hpp>

namespace shooter {

salvo::Playable playable();

}  // namespace shooter
