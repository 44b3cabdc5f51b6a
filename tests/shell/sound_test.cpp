#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/alext.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <salvo/core/files.hpp>
#include <salvo/core/math.hpp>

#include "app/sounds.hpp"
#include "shell/home.hpp"
#include "support/allocations.hpp"

namespace {
bool unplugged = false;
}

extern "C" {
void __real_alcGetIntegerv(ALCdevice*, ALCenum, ALCsizei, ALCint*);

ALCdevice* __wrap_alcOpenDevice(const ALCchar* /*name*/) { return nullptr; }
void __wrap_alcGetIntegerv(ALCdevice* device, ALCenum question, ALCsizei size, ALCint* values) {
  __real_alcGetIntegerv(device, question, size, values);
  if (question == ALC_CONNECTED && unplugged) *values = ALC_FALSE;
}
}

namespace salvo {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using testing::AllOf;
using testing::HasSubstr;

constexpr int rate = 24'000;

Samples tone(float hertz, float seconds, float loudness = 0.2F, int channels = 1) {
  Samples samples{.rate = rate, .channels = channels};
  for (int i = 0; i < static_cast<int>(seconds * rate); ++i) {
    const float value =
        loudness * 32767 * sin_degrees(std::fmod(static_cast<float>(i) * hertz, float{rate}) * 360 / rate);
    samples.values.insert(samples.values.end(), channels, static_cast<std::int16_t>(value));
  }
  return samples;
}

void save(const fs::path& path, const Samples& samples, int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16) {
  fs::create_directories(path.parent_path());
  SF_INFO info{.samplerate = samples.rate, .channels = samples.channels, .format = format};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  ASSERT_NE(file, nullptr) << sf_strerror(nullptr);
  sf_command(file, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
  sf_write_short(file, samples.values.data(), std::ssize(samples.values));
  sf_close(file);
}

// What comes out of the mixer in the next while.
struct Heard {
  explicit Heard(Mixer& mixer, float seconds = 0.1F) {
    std::vector<float> values(2 * static_cast<std::size_t>(seconds * Mixer::loopback_rate));
    mixer.render(values);
    for (std::size_t i = 0; i < values.size(); i += 2) {
      left = std::max(left, std::abs(values[i]));
      right = std::max(right, std::abs(values[i + 1]));
      if (i >= 2 && values[i - 2] < 0 && values[i] >= 0) hertz += 1 / seconds;
    }
  }
  float peak() const { return std::max(left, right); }

  float left = 0, right = 0, hertz = 0;
};

Heard hear(const Samples& samples, const SoundOptions& options = {}, int times = 1) {
  Mixer mixer(Mixer::Output::loopback);
  const Mixer::Sound sound = mixer.add(samples);
  for (int i = 0; i < times; ++i) mixer.play(sound, options);
  Heard{mixer, 0.02F};
  return Heard(mixer);
}

using SoundFiles = HomeTest;

TEST_F(SoundFiles, WavOggAndFlacDecodeWhateverTheyAreNamed) {
  for (const int channels : {1, 2}) {
    const Samples original = tone(440, 0.3F, 0.5F, channels);
    for (const auto& [format, tolerance] : {std::pair{SF_FORMAT_WAV | SF_FORMAT_PCM_16, 0},
                                            {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 256},
                                            {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1},
                                            {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 0},
                                            {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 3000}}) {
      save(home / "sound.wav", original, format);
      const Samples decoded = load_samples(home / "sound.wav");
      EXPECT_EQ(decoded.rate, rate);
      EXPECT_EQ(decoded.channels, channels);
      ASSERT_EQ(decoded.values.size(), original.values.size());
      int worst = 0;
      for (std::size_t i = 0; i < decoded.values.size(); ++i) {
        worst = std::max(worst, std::abs(decoded.values[i] - original.values[i]));
      }
      EXPECT_LE(worst, tolerance) << std::hex << format;
    }
  }
}

TEST_F(SoundFiles, ALossySoundThatOvershootsDoesNotWrapRound) {
  Samples square = tone(100, 0.2F);
  for (std::int16_t& value : square.values) value = value >= 0 ? 32767 : -32767;
  save(home / "loud.ogg", square, SF_FORMAT_OGG | SF_FORMAT_VORBIS);
  const Samples decoded = load_samples(home / "loud.ogg");
  for (std::size_t i = 0; i < square.values.size(); ++i) ASSERT_GE(decoded.values.at(i) * square.values[i], 0) << i;
}

TEST_F(SoundFiles, WhatCannotBePlayedIsAnErrorThatNamesTheFile) {
  const auto error = [&] { return error_of([&] { load_samples(home / "bad.wav"); }); };
  save(home / "bad.wav", tone(440, 0.1F, 0.2F, 6));
  EXPECT_THAT(error(), AllOf(HasSubstr("bad.wav"), HasSubstr("6 channels")));
  save(home / "bad.wav", tone(440, 0));
  EXPECT_THAT(error(), HasSubstr("holds no sound"));
  write_file(home / "bad.wav", "not a sound at all");
  EXPECT_THAT(error(), HasSubstr("bad.wav: not a WAV, Ogg or FLAC"));

  save(home / "whole", tone(440, 2), SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  const std::string whole = read_file(home / "whole", 1 << 20);
  for (std::size_t size = 0; size < whole.size(); size += whole.size() / 40) {
    EXPECT_THAT(error_of([&] { decode_samples(whole.substr(0, size), "cut.flac"); }), HasSubstr("cut.flac: "));
  }
  std::string endless = whole;
  endless[22] = '\x7f';  // the highest byte of the frame count
  EXPECT_THAT(error_of([&] { decode_samples(endless, "long.flac"); }), HasSubstr("longer than the limit"));
}

TEST_F(SoundFiles, AreFoundByNameInAnyLetterCase) {
  save(home / "Boom.WAV", tone(440, 0.01F));
  write_file(home / "._Boom.WAV", "");
  write_file(home / "notes.txt", "");
  EXPECT_THAT(find_sounds(home), testing::ElementsAre(testing::Pair("Boom", home / "Boom.WAV")));
  EXPECT_TRUE(find_sounds(home / "absent").empty());
  write_file(home / "Boom.ogg", "");
  EXPECT_THAT(error_of([&] { find_sounds(home); }), HasSubstr("is also named 'Boom'"));
}

TEST(Mixer, FollowsVolumePitchAndPan) {
  const Samples sound = tone(500, 1);
  const Heard plain = hear(sound);
  EXPECT_GT(plain.left, 0.1F);
  EXPECT_NEAR(plain.left, plain.right, 0.002F);
  EXPECT_NEAR(plain.hertz, 500, 11);
  EXPECT_NEAR(hear(sound, {.volume = 0.5F}).left, plain.left / 2, 0.003F);
  EXPECT_NEAR(hear(sound, {.volume = 2}).left, plain.left * 2, 0.01F);
  EXPECT_NEAR(hear(sound, {.pitch = 2}).hertz, 1000, 11);
  for (const Samples& panned : {sound, tone(500, 1, 0.2F, 2)}) {
    const Heard left = hear(panned, {.pan = -1}), half_right = hear(panned, {.pan = 0.5F});
    EXPECT_GT(left.left, 10 * left.right);
    EXPECT_GT(half_right.right, 1.5F * half_right.left);
    EXPECT_NEAR(left.left, 0.2F, 0.005F);
    EXPECT_NEAR(half_right.right, 0.184F, 0.005F);
    EXPECT_NEAR(half_right.left, 0.043F, 0.005F);
  }
  EXPECT_LT(hear(sound, {.volume = NAN, .pitch = -1, .pan = NAN}).peak(), 0.001F);
}

TEST(Mixer, AThousandExplosionsNeitherClipNorPileUp) {
  EXPECT_NEAR(hear(tone(500, 1, 0.05F), {}, 1000).left, Mixer::most_of_one_sound * hear(tone(500, 1, 0.05F)).left,
              0.01F);

  Mixer mixer(Mixer::Output::loopback);
  std::vector<Mixer::Sound> sounds(50);
  for (Mixer::Sound& sound : sounds) sound = mixer.add(tone(100, 0.25F, 1));
  EXPECT_EQ(test::allocations_in([&] {
              for (std::size_t i = 0; i < 1000; ++i) mixer.play(sounds[i % sounds.size()], {.volume = 4});
            }),
            0U);
  EXPECT_THAT(Heard(mixer, 0.3F).peak(), AllOf(testing::Gt(0.5F), testing::Le(1.0001F)));
  EXPECT_LT(Heard(mixer).peak(), 0.001F);  // nothing was left waiting
}

TEST(Mixer, MusicLoopsOutlastsEffectsAndHasItsOwnVolume) {
  Mixer mixer(Mixer::Output::loopback);
  Samples tune = tone(300, 0.2F);
  const Samples second_half = tone(900, 0.2F);
  tune.values.insert(tune.values.end(), second_half.values.begin(), second_half.values.end());
  const Mixer::Sound music = mixer.add(tune), effect = mixer.add(tone(2000, 1));

  mixer.set_volumes(0, 1);
  mixer.loop_music(music);
  for (int i = 0; i < 100; ++i) mixer.play(effect);
  const Heard first = Heard(mixer, 0.2F);
  EXPECT_NEAR(first.hertz, 300, 30);
  mixer.loop_music(music);
  EXPECT_NEAR(Heard(mixer, 0.2F).hertz, 900, 30);
  mixer.set_volumes(0, 0.5F);
  EXPECT_NEAR(Heard(mixer, 0.2F).hertz, 300, 30);
  EXPECT_NEAR(Heard(mixer).peak(), first.peak() / 2, 0.01F);
  mixer.loop_music(std::nullopt);
  Heard{mixer};
  EXPECT_LT(Heard(mixer).peak(), 0.001F);
}

TEST_F(SoundFiles, CuesReachTheMixerByName) {
  save(home / "boom.wav", tone(700, 0.2F));
  Sounds sounds(home, Mixer::Output::loopback);
  Cues cues;
  cues.sound("boom", {.pan = -1});
  sounds.present(cues);
  const Heard heard(*sounds.mixer());
  EXPECT_NEAR(heard.hertz, 700, 21);
  EXPECT_GT(heard.left, 10 * heard.right);

  cues.sound("bom");
  EXPECT_THAT(error_of([&] { Sounds(home, std::nullopt).present(cues); }), HasSubstr("did you mean 'boom'"));
}

TEST_F(SoundFiles, AMissingOrLostDeviceCostsOneWarning) {
  save(home / "boom.wav", tone(700, 0.2F));
  Cues cues;
  cues.sound("boom");
  cues.music("boom");
  for (const Mixer::Output output : {Mixer::Output::speakers, Mixer::Output::loopback}) {
    const std::string warnings = warnings_of([&] {
      Sounds sounds(home, output);
      for (int tick = 0; tick < 200; ++tick) {
        unplugged = tick >= 100;
        sounds.present(cues);
        EXPECT_EQ(sounds.mixer() != nullptr, output == Mixer::Output::loopback && !unplugged);
      }
      EXPECT_EQ(test::allocations_in([&] { sounds.present(cues); }), 0U);
    });
    unplugged = false;
    EXPECT_THAT(warnings, HasSubstr("sound device"));
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
  }
}

TEST(GameSounds, AreAudibleUnclippedAndLoopWithoutAJump) {
  for (const char* game : {"shooter", "horde", "flappy", "snake"}) {
    const auto sounds = find_sounds(fs::path(SALVO_GAMES) / game / "assets/sounds");
    EXPECT_TRUE(sounds.contains("theme")) << game;
    for (const auto& [name, path] : sounds) {
      const Samples samples = load_samples(path);
      const auto [low, high] = std::ranges::minmax(samples.values);
      EXPECT_THAT(std::max(-low, int{high}), AllOf(testing::Gt(2000), testing::Lt(32767))) << path;
      if (name != "theme") continue;
      EXPECT_NEAR(samples.values.front(), samples.values.back(), 2000) << path;
    }
  }
}

}  // namespace
}  // namespace salvo
