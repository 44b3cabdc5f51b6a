#pragma once

#include <cstdio>
#include <memory>

#include "runtime/replay/recording.hpp"

namespace salvo {

std::string header_json(const Recording::Header& header);  // its members, without the braces or a saved run

// Appends a recording to a file as it grows. Whatever it has been given survives the death of the program.
class ReplayWriter {
 public:
  using OnFailure = void (*)(const std::string& cause);  // null throws an Error

  ReplayWriter(const std::filesystem::path& file, const Recording& recording, OnFailure on_failure);
  ReplayWriter(ReplayWriter&&) = default;
  // Of two programs that record to one file, the one that ends last has it.
  ~ReplayWriter();

  void begin(const Recording& recording);  // in place of the one so far
  void catch_up(const Recording& recording);
  void rewind(const Recording& recording, std::uint64_t tick);  // before the recording itself is rewound
  void finish(const Recording& recording);

 private:
  struct Close {
    void operator()(std::FILE* file) const;
  };

  void open();
  void flush();
  void give_up(const std::string& cause);

  std::filesystem::path path_;
  OnFailure on_failure_;
  std::unique_ptr<std::FILE, Close> file_;
  bool replaceable_ = false;  // a file, not a stream
  std::size_t written_ = 0;   // entries
  std::string lines_;
  std::string fault_;  // thrown at every later write too, so that a caller who recovers from an Error cannot miss it
};

}  // namespace salvo
