#pragma once

#include <salvo/app/playable.hpp>

namespace shooter {

salvo::Playable playable();

}  // namespace shooter
