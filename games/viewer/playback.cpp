#include "viewer/playback.hpp"

namespace salvo::viewer {

int Playback::step(const Artwork& artwork) const {
  return static_cast<int>(steps_done_ % artwork.clips[clip_].frames.size());
}

int Playback::frame(const Artwork& artwork) const { return artwork.clips[clip_].frames[step(artwork)]; }

bool Playback::finished(const Artwork& artwork) const {
  const std::uint64_t shown = artwork.clips[clip_].steps_shown();
  return shown > 0 && steps_done_ + 1 >= shown && into_step_ms_ >= artwork.frames[frame(artwork)].duration_ms;
}

void Playback::play(int clip) {
  if (clip == clip_) return;
  clip_ = clip;
  seek(0);
}

void Playback::seek(int step) {
  steps_done_ = step;
  into_step_ms_ = 0;
}

void Playback::step_by(const Artwork& artwork, int steps) {
  const int count = static_cast<int>(artwork.clips[clip_].frames.size());
  seek((step(artwork) + steps % count + count) % count);
}

void Playback::advance(const Artwork& artwork, double ms) {
  into_step_ms_ += ms;
  while (!finished(artwork)) {
    const float duration = artwork.frames[frame(artwork)].duration_ms;
    if (into_step_ms_ < duration) return;
    into_step_ms_ -= duration;
    ++steps_done_;
  }
}

}  // namespace salvo::viewer
