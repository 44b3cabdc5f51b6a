#include <salvo/sim/cues.hpp>

namespace salvo {

void Cues::sound(std::string_view name, const SoundOptions& options) {
  for (Sound& asked : std::span(sounds_.data(), count_)) {
    if (asked.name != name) continue;
    if (options.volume > asked.options.volume) asked.options = options;
    return;
  }
  if (count_ == most_sounds) return;
  sounds_[count_].name = name;
  sounds_[count_++].options = options;
}

void Cues::music(std::string_view name, const MusicOptions& options) {
  music_ = name;
  music_options_ = options;
  music_asked_ = true;
}

void Cues::clear() {
  count_ = 0;
  music_asked_ = false;
  shake_ = 0;
}

}  // namespace salvo
