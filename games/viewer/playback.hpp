#pragma once

#include <cstdint>
#include <salvo/assets/artwork.hpp>

namespace salvo::viewer {

// A place in one clip of an artwork, which runs on with time and can be stepped by hand.
class Playback {
 public:
  int clip() const { return clip_; }
  int step(const Artwork& artwork) const;   // an index into the clip's frames
  int frame(const Artwork& artwork) const;  // an index into the artwork's frames
  bool finished(const Artwork& artwork) const;

  void play(int clip);  // asking for the clip that is playing does not restart it
  void seek(int step);
  void step_by(const Artwork& artwork, int steps);  // round the loop, either way
  void advance(const Artwork& artwork, double ms);

 private:
  int clip_ = 0;
  std::uint64_t steps_done_ = 0;
  double into_step_ms_ = 0;
};

}  // namespace salvo::viewer
