#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace salvo {

// A decoded sound. Stereo values alternate, left first.
struct Samples {
  static constexpr std::size_t most_values = 1 << 27;  // 23 minutes of stereo at 48 kHz

  int rate = 0;  // frames per second
  int channels = 1;
  std::vector<std::int16_t> values;
};

// WAV, Ogg or FLAC, told apart by their contents. Errors name `origin`.
Samples decode_samples(std::string_view bytes, std::string_view origin);
Samples load_samples(const std::filesystem::path& path);

// The sound files in a folder, by their names without the extension. A folder that does not exist has none.
std::map<std::string, std::filesystem::path, std::less<>> find_sounds(const std::filesystem::path& folder);

}  // namespace salvo
