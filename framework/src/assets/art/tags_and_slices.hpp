// Aseprite's tags and slices, which mean the same in its own files and in its JSON exports.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "assets/art/budget.hpp"

namespace salvo {

struct AsepriteTag {
  std::string name;
  int from = 0, to = 0;  // frames of the sprite, both included
  bool reverse = false, ping_pong = false;
  int repeat = 0;  // 0 is for ever
};

// Adds the clip that plays `frames` as `tag` says, unless there are none.
void add_tag_clip(const AsepriteTag& tag, std::string name, std::vector<int> frames, Artwork& artwork, Budget& budget);

// Where a frame of an Artwork comes from: a frame of the sprite, and the point of its canvas at the picture's top left.
struct SpritePlace {
  int frame = 0;
  ivec2 corner{0, 0};
  bool is_cell = false;  // one of those that a grid cut the canvas into
};

// Takes slices whose keys count the sprite's frames, and gives them to `artwork` in terms of its own.
// Each frame gets the pivot of the first slice that has one there.
void add_slices(std::vector<Artwork::Slice> slices, std::span<const SpritePlace> places, Artwork& artwork,
                Budget& budget);

// What the slices of `artwork` hold, as frames of their own. The clip "SLICE" plays the frames that have that slice,
// and "SLICE/CLIP" plays it as each clip does.
Artwork cut_slices(const Artwork& artwork);

}  // namespace salvo
