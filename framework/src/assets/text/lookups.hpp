// Which glyphs a face's OpenType rules can act on. That tells when text can be put together from known parts and
// still be exactly what HarfBuzz would make of it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "assets/text/face.hpp"

struct hb_face_t;
struct hb_set_t;

namespace salvo {

class Lookups {
 public:
  explicit Lookups(const Face& face);

  // Whether a rule that spans more than a pair, such as the ligature "ffi", might take in these two neighbours.
  bool may_tie(std::uint32_t left, std::uint32_t right) const;
  // Whether a row of only these glyphs stays those glyphs, at most kerned.
  bool leaves_alone(std::span<const std::uint32_t> glyphs) const;
  // Whether any of these may stand for any other beside other glyphs: no rule so much as looks at them.
  bool treats_alike(std::span<const std::uint32_t> glyphs) const;

 private:
  using Set = std::unique_ptr<hb_set_t, void (*)(hb_set_t*)>;
  struct Lookup {
    Set changed, seen;  // what it acts on; and that with what it looks at before and after
    bool pairs_only;    // kerning
  };

  hb_face_t* tables_;
  Set substitutions_;  // the indices of its lookups in GSUB
  std::vector<Lookup> lookups_;
  bool unlisted_kerning_ = false;  // from the older table `kern`
};

}  // namespace salvo
