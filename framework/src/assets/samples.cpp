#include "assets/samples.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <memory>
#include <salvo/core/error.hpp>
#include <salvo/core/files.hpp>

namespace salvo {
namespace {

namespace fs = std::filesystem;
constexpr std::size_t largest_file = 600 << 20;  // the longest sound, as 32-bit WAV
constexpr int highest_rate = 768'000;

struct MemoryFile {
  std::string_view bytes;
  sf_count_t position = 0;

  static MemoryFile& of(void* file) { return *static_cast<MemoryFile*>(file); }
  static sf_count_t size(void* file) { return std::ssize(of(file).bytes); }
  static sf_count_t tell(void* file) { return of(file).position; }
  static sf_count_t seek(sf_count_t offset, int whence, void* file) {
    const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(file) : size(file);
    return of(file).position = base + std::clamp(offset, -base, size(file) - base);
  }
  static sf_count_t read(void* into, sf_count_t count, void* file) {
    const auto copied = static_cast<sf_count_t>(of(file).bytes.copy(static_cast<char*>(into), count, tell(file)));
    of(file).position += copied;
    return copied;
  }
};

struct CloseSound {
  void operator()(SNDFILE* sound) const { sf_close(sound); }
};

// Lossy and floating-point files may overshoot full scale, which libsndfile's own conversion would wrap round.
std::int16_t to_16_bits(float value) {
  return static_cast<std::int16_t>(std::isnan(value) ? 0 : std::clamp(value * 32768, -32768.0F, 32767.0F));
}

bool is_sound(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const bool hidden = path.filename().string().starts_with('.');
  return !hidden && (extension == ".wav" || extension == ".ogg" || extension == ".flac");
}

}  // namespace

Samples decode_samples(std::string_view bytes, std::string_view origin) {
  MemoryFile file{bytes};
  SF_VIRTUAL_IO access{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, CloseSound> sound(sf_open_virtual(&access, SFM_READ, &info, &file));
  if (!sound) fail("{}: not a WAV, Ogg or FLAC file that can be read: {}", origin, sf_strerror(nullptr));
  if (info.channels > 2) fail("{}: has {} channels; a sound is mono or stereo", origin, info.channels);
  if (info.samplerate > highest_rate) fail("{}: its rate is above the limit of {} Hz", origin, highest_rate);

  const auto check_length = [&](std::size_t frames) {
    if (frames <= Samples::most_values / info.channels) return;
    fail("{}: longer than the limit of {} samples", origin, Samples::most_values);
  };
  const bool length_known = info.frames != SF_COUNT_MAX;
  if (length_known) check_length(info.frames);

  Samples samples{.rate = info.samplerate, .channels = info.channels};
  std::array<float, 8192> block;
  while (const sf_count_t count = sf_read_float(sound.get(), block.data(), block.size())) {
    const std::size_t before = samples.values.size();
    check_length((before + count) / info.channels);
    samples.values.resize(before + count);
    std::transform(block.data(), block.data() + count, samples.values.data() + before, to_16_bits);
  }
  if (length_known && std::ssize(samples.values) < info.frames * info.channels) {
    fail("{}: the sound is cut off or damaged", origin);
  }
  if (samples.values.empty()) fail("{}: holds no sound", origin);
  return samples;
}

Samples load_samples(const fs::path& path) { return decode_samples(read_file(path, largest_file), path.string()); }

std::map<std::string, fs::path, std::less<>> find_sounds(const fs::path& folder) {
  std::map<std::string, fs::path, std::less<>> sounds;
  std::error_code problem;
  for (const fs::path& path : fs::directory_iterator(folder, problem)) {
    if (!is_sound(path)) continue;
    const auto [entry, added] = sounds.emplace(path.stem().string(), path);
    if (!added) fail("{}: {} is also named '{}'", path.string(), entry->second.filename().string(), entry->first);
  }
  if (problem && problem != std::errc::no_such_file_or_directory) {
    fail("{}: cannot read: {}", folder.string(), problem.message());
  }
  return sounds;
}

}  // namespace salvo
