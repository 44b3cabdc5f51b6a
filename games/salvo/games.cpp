#include "salvo/games.hpp"

#include "flappy/picture.hpp"
#include "snake/picture.hpp"

namespace salvo {

std::vector<Playable> all_games() { return {flappy::playable(), snake::playable()}; }

}  // namespace salvo
