#include "assets/sound/sound_file.hpp"

#include <algorithm>
#include <cstdio>
#include <salvo/core/error.hpp>
#include <utility>

namespace salvo {
namespace {

class BuiltInStream : public FileStream {
 public:
  explicit BuiltInStream(std::string_view bytes) : FileStream(bytes.size()), bytes_(bytes) {}

 private:
  std::size_t read_at(std::uint64_t position, char* into, std::size_t count) override {
    return bytes_.copy(into, count, static_cast<std::size_t>(position));
  }

  std::string_view bytes_;
};

}  // namespace

SoundInput::SoundInput(const SoundFile& file)
    : place_(file.place()),
      stream_(file.built_in.empty() ? file.folder.open(file.name) : std::make_unique<BuiltInStream>(file.built_in)) {}

std::size_t SoundInput::read(void* into, std::size_t count) noexcept {
  try {
    stream_->seek(start_ + position_);
    count = stream_->read(into, count);
  } catch (...) {
    failure_ = std::current_exception();
    return 0;
  }
  const std::int64_t first = std::exchange(position_, position_ + count);
  const std::int64_t end = std::min<std::int64_t>(position_, overwritten_at_ + std::ssize(overwritten_));
  for (std::int64_t at = std::max(first, overwritten_at_); at < end; ++at) {
    static_cast<char*>(into)[at - first] = overwritten_[static_cast<std::size_t>(at - overwritten_at_)];
  }
  return count;
}

std::int64_t SoundInput::seek(std::int64_t offset, int whence) noexcept {
  const std::int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position_ : size();
  return position_ = base + std::clamp(offset, -base, size() - base);
}

std::string SoundInput::peek(std::int64_t position, std::size_t count) {
  const std::int64_t before = position_;
  seek(position, SEEK_SET);
  std::string bytes(static_cast<std::size_t>(std::min<std::uint64_t>(count, size() - position_)), '\0');
  bytes.resize(read(bytes.data(), bytes.size()));
  position_ = before;
  check();
  return bytes;
}

void SoundInput::drop_front(std::int64_t count) { start_ += std::min(count, size()); }

void SoundInput::overwrite(std::int64_t position, std::string bytes) {
  overwritten_at_ = position;
  overwritten_ = std::move(bytes);
}

void SoundInput::check() const {
  if (failure_) std::rethrow_exception(failure_);
}

void SoundInput::refuse(std::string_view cause) const {
  check();
  fail("{}: {}", place_, cause);
}

}  // namespace salvo
