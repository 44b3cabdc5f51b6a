// A browser's build decodes only Ogg Vorbis, to which `./run ship` converts the rest. The other decoders are large, and
// two are under the LGPL, whose terms a library linked into a WebAssembly module would not meet.
#include "assets/sound/decoder.hpp"

namespace salvo {
namespace {

[[noreturn]] void refuse_unconverted(const SoundInput& input) {
  input.refuse("in a browser a sound must be Ogg Vorbis, and only those in the folder 'sounds' are converted to it");
}

}  // namespace

std::unique_ptr<SoundDecoder> open_wav_or_flac(SoundInput input) { refuse_unconverted(input); }
std::unique_ptr<SoundDecoder> open_opus(SoundInput input) { refuse_unconverted(input); }
std::unique_ptr<SoundDecoder> open_mp3(SoundInput input) { refuse_unconverted(input); }

}  // namespace salvo
