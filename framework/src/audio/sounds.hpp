#pragma once

#include <optional>
#include <string_view>

#include "assets/sound/sound_folder.hpp"
#include "audio/sound_player.hpp"

namespace salvo {

// A game's sounds by name, with the menus' own. A device that does not open, or goes away, costs one warning and
// nothing else. An unknown name is an Error even when nothing can be heard. A file that turns out to be damaged is an
// Error of a later `present`.
class Sounds {
 public:
  // With no output it only checks names, and opens no file.
  Sounds(const AssetFiles& folder, std::optional<SoundOutput> output);

  void present(const Cues& cues);            // plays all that it can before it throws
  void play(std::string_view name);          // a sound of the menus, which does not pause with the game; or none
  void start_theme();                        // loops the sound called "theme", where there is one
  void set_volumes(int effects, int music);  // 0 to 100
  void hush_music(bool hushed);              // as under a menu
  // Effects wait while the game does, and end when its clock goes back, as for a new game or in a rewind.
  void follow_clock(std::uint32_t now, bool paused);

  SoundPlayer* player() { return player_ ? &*player_ : nullptr; }  // null when nothing can be heard

 private:
  void loop_music(std::string_view name, const MusicOptions& options);
  void apply_volumes();

  SoundFolder folder_;
  std::optional<SoundPlayer> player_;
  int effects_ = 100, music_ = 100;
  bool hushed_ = false;
  std::uint32_t heard_until_ = 0;  // the world's clock
};

}  // namespace salvo
