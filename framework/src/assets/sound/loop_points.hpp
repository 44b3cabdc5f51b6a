#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace salvo {

// The part of a piece of music that repeats, in frames at the file's own rate.
struct LoopPoints {
  std::int64_t start = 0;
  std::optional<std::int64_t> length, end;  // `end` is the first frame that is not played

  // Takes LOOPSTART, LOOPLENGTH and LOOPEND, as "NAME=VALUE" with frames or a time. Any other tag is passed over.
  void read_tag(std::string_view tag, int rate);
  std::int64_t stop() const;  // the frame at which to go back; beyond any file when no end is marked
};

}  // namespace salvo
