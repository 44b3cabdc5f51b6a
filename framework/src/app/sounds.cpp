#include "app/sounds.hpp"

#include <embedded/assets.hpp>
#include <salvo/core/error.hpp>

#include "app/warning.hpp"

namespace salvo {

Sounds::Sounds(const std::filesystem::path& folder, std::optional<Mixer::Output> output) {
  if (output) or_warn([&] { mixer_.emplace(*output); });
  const auto add = [&](const std::string& name, FunctionRef<Samples()> load) {
    const Samples samples = output ? load() : Samples{};
    sounds_[name] = mixer_ ? mixer_->add(samples) : 0;
  };
  for (const std::string name : {"menu_move", "menu_choose", "menu_back", "menu_over", "menu_record"}) {
    add(name, [&] { return decode_samples(embedded::assets("sounds/" + name + ".ogg"), name); });
  }
  for (const auto& sound : find_sounds(folder)) add(sound.first, [&] { return load_samples(sound.second); });
}

Mixer::Sound Sounds::find(std::string_view name) const {
  if (const auto found = sounds_.find(name); found != sounds_.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(sounds_.size());
  for (const auto& sound : sounds_) known.push_back(sound.first);
  throw Error(unknown_name("sound", name, known));
}

void Sounds::present(const Cues& cues) {
  if (mixer_ && !mixer_->connected()) {
    mixer_.reset();
    warn("the sound device has gone; playing on in silence");
  }
  for (const Cues::Sound& sound : cues.sounds()) play(sound.name, sound.options);
  if (cues.music() != nullptr) loop_music(*cues.music());
}

void Sounds::play(std::string_view name, const SoundOptions& options) {
  const Mixer::Sound sound = find(name);
  if (mixer_) mixer_->play(sound, options);
}

void Sounds::loop_music(std::string_view name) {
  const std::optional<Mixer::Sound> music = name.empty() ? std::nullopt : std::optional(find(name));
  if (mixer_) mixer_->loop_music(music);
}

void Sounds::start_theme() {
  if (sounds_.contains("theme")) loop_music("theme");
}

void Sounds::set_volumes(int effects, int music) {
  effects_ = effects;
  music_ = music;
  apply_volumes();
}

void Sounds::hush_music(bool hushed) {
  hushed_ = hushed;
  apply_volumes();
}

void Sounds::apply_volumes() {
  // Squared, so that the steps of a slider sound even.
  const auto gain = [](int percent) { return static_cast<float>(percent * percent) / 10'000; };
  if (mixer_) mixer_->set_volumes(gain(effects_), gain(music_) * (hushed_ ? 0.4F : 1));
}

}  // namespace salvo
