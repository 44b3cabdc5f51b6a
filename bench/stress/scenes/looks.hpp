// The scenes' art, which is made at the size that it is drawn at.
#pragma once

#include <salvo/assets/art.hpp>
#include <span>
#include <string>
#include <vector>

#include "scenes/show.hpp"

namespace salvo::bench {

// A clip that loops, at PainterAtlas::ticks_per_frame.
struct Look {
  std::string name;
  std::vector<Image> frames;
};

Color hue(float turns);  // bright, from the colour wheel

// Four soft-edged discs, named "disc0" to "disc3". A highlight off the centre shows how each is turned.
std::vector<Look> discs(int size, float opacity = 1);
Look star(std::string name, int size, Color color, int points, int frames = 1);  // it spins over its frames
Look ring(std::string name, int size, Color color, int frames);                  // it spreads and fades

void add_looks(Art& art, std::span<const Look> looks);
PainterAtlas painter_atlas_of(std::span<const Look> looks, bool linear);

}  // namespace salvo::bench
