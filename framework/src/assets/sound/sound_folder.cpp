#include "assets/sound/sound_folder.hpp"

#include <algorithm>
#include <array>
#include <salvo/core/error.hpp>

#include "assets/names.hpp"
#include "assets/sound/decoder.hpp"

namespace salvo {
namespace {

bool has_sound_extension(std::string_view file) {
  constexpr std::array<std::string_view, 10> extensions{".wav",  ".wave", ".aif", ".aiff", ".aifc",
                                                        ".flac", ".ogg",  ".oga", ".opus", ".mp3"};
  return std::ranges::find(extensions, extension_of(file)) != extensions.end();
}

std::string_view sound_name(std::string_view file) {
  const std::size_t dot = file.find_last_of("./");
  return dot != std::string_view::npos && file[dot] == '.' ? file.substr(0, dot) : file;
}

}  // namespace

SoundFolder::SoundFolder(const AssetFiles& folder) : folder_(folder), others_(folder.list()) {
  for (const std::string& file : others_.files) {
    if (has_sound_extension(file)) sounds_.emplace(sound_name(file), SoundFile{folder, file});
  }
  std::erase_if(others_.files, has_sound_extension);
}

void SoundFolder::add_built_in(const std::string& name, std::string_view bytes) {
  if (!has(name)) sounds_.emplace(name, SoundFile{.name = name, .built_in = bytes});
}

const SoundFile& SoundFolder::find(std::string_view name) const {
  for (auto [sound, end] = sounds_.equal_range(sound_name(name)); sound != end; ++sound) {
    if (sound->second.name == name) return sound->second;
  }
  if (const auto [first, end] = sounds_.equal_range(name); first != end) {
    const auto second = std::next(first);
    if (second == end) return first->second;
    fail("{}: {} is also named '{}'; remove one, or ask for '{}'", first->second.place(), second->second.name, name,
         first->second.name);
  }
  if (const std::string cause = why_unread(name); !cause.empty()) throw Error(cause);
  std::vector<std::string> known;
  known.reserve(sounds_.size());
  for (const auto& sound : sounds_) known.push_back(sound.first);
  throw Error(unknown_name("sound", name, known));
}

std::string SoundFolder::why_unread(std::string_view name) const {
  for (const std::string& file : others_.files) {
    if (file != name && sound_name(file) != name) continue;
    return fmt::format("{}: this format is not read; a sound is {}", folder_.path(file).string(), sound_formats);
  }
  for (const auto& [skipped, cause] : others_.skipped) {
    const bool inside = (skipped.empty() || skipped.ends_with('/')) && name.starts_with(skipped);
    if (inside || skipped == name || sound_name(skipped) == name) {
      return fmt::format("{}: {}", folder_.path(skipped).string(), cause);
    }
  }
  return {};
}

}  // namespace salvo
