#include "salvo/games.hpp"

#include "flappy/picture.hpp"
#include "horde/picture.hpp"
#include "shooter/picture.hpp"
#include "snake/picture.hpp"

namespace salvo {

std::vector<Playable> all_games() {
  return {shooter::playable(), horde::playable(), flappy::playable(), snake::playable()};
}

}  // namespace salvo
