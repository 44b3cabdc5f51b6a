#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "platform/mixer.hpp"

namespace salvo {

// A game's sounds by name, with the menus' own. A device that does not open, or goes away, costs one warning and
// nothing else. An unknown name is an Error even when nothing can be heard.
class Sounds {
 public:
  // With no output it only checks names.
  Sounds(const std::filesystem::path& folder, std::optional<Mixer::Output> output);

  void present(const Cues& cues);
  void play(std::string_view name, const SoundOptions& options = {});
  void start_theme();                        // loops the sound called "theme", where there is one
  void set_volumes(int effects, int music);  // 0 to 100
  void hush_music(bool hushed);              // as under a menu

  Mixer* mixer() { return mixer_ ? &*mixer_ : nullptr; }  // null when nothing can be heard

 private:
  Mixer::Sound find(std::string_view name) const;
  void loop_music(std::string_view name);
  void apply_volumes();

  std::optional<Mixer> mixer_;
  std::map<std::string, Mixer::Sound, std::less<>> sounds_;
  int effects_ = 100, music_ = 100;
  bool hushed_ = false;
};

}  // namespace salvo
