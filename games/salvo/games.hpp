#pragma once

#include <salvo/host/playable.hpp>
#include <vector>

namespace salvo {

std::vector<Playable> all_games();  // in the launcher's order

}  // namespace salvo
