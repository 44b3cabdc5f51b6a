#include <algorithm>
#include <salvo/sim/sequence.hpp>
#include <salvo/sim/time.hpp>

namespace salvo {
namespace {

std::uint64_t interval_ticks(float seconds) { return std::max(to_ticks(seconds), 1U); }

}  // namespace

// A step that is done hands the same tick on to the next one.
bool Sequence::Steps::step(bool done, std::uint64_t interval) {
  if (index_++ != sequence_.step_) return false;
  if (done) {
    ++sequence_.step_;
    sequence_.ticks_ = 0;
    return false;
  }
  count_ = static_cast<int>(sequence_.ticks_ / interval);
  return sequence_.ticks_++ % interval == 0;
}

void Sequence::Steps::wait(float seconds) { during(seconds); }

bool Sequence::Steps::once() {
  const bool current = index_ == sequence_.step_;
  step(true, 1);
  if (current) count_ = 0;
  return current;
}

bool Sequence::Steps::during(float seconds) { return step(sequence_.ticks_ >= to_ticks(seconds), 1); }

bool Sequence::Steps::repeat(int times, float interval) {
  return step(sequence_.ticks_ >= std::max(times, 0) * interval_ticks(interval), interval_ticks(interval));
}

bool Sequence::Steps::until(bool done, float interval) { return step(done, interval_ticks(interval)); }

void Sequence::Steps::loop() {
  if (once()) sequence_ = {};
}

bool Sequence::Steps::finished() const { return sequence_.step_ >= index_; }

}  // namespace salvo
