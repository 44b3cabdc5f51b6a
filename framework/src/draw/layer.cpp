#include "draw/layer.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <salvo/core/parallel.hpp>
#include <salvo/core/profile.hpp>

#include "draw/record.hpp"

namespace salvo {
namespace {

constexpr std::size_t first_room_records = 64;
constexpr std::size_t gather_grain = 16384;

// Orders as the floats do.
std::uint32_t sort_key(float depth) {
  const auto bits = std::bit_cast<std::uint32_t>(depth + 0.0F);  // the sum turns -0 into 0
  return bits ^ ((0U - (bits >> 31)) | 0x8000'0000);
}

template <class T>
void make_room(std::vector<T>& items, std::size_t size) {
  if (size > items.size()) items.resize(size + size / 2);
}

}  // namespace

void Layer::reset() {
  batches_.clear();
  open_ = {};
  start_ = next_ = end_ = nullptr;
  room_records_ = waiting_used_ = queued_ = 0;
  sorts_ = false;
  effect.glow = 0;
  effect.shader.clear();
}

void Layer::use(const BatchState& state) {
  if (state == open_.state) return;
  close();
  open_.state = state;
}

void Layer::sort_by_y(bool on) {
  if (on == sorts_) return;
  close();
  start_ = next_ = end_ = nullptr;
  sorts_ = on;
}

void Layer::grow() {
  // Whole cache lines, so that rooms taken one after the other join up.
  const std::size_t most = arena_.most_words() / record_words / 8 * 8;
  room_records_ = std::clamp(room_records_ * 4, first_room_records, most);
  const Arena::Room room = arena_.take(room_records_ * record_words);
  auto* const records = reinterpret_cast<Record*>(room.words());
  if (records != end_ || room.block.id != open_.block.id) {
    close();
    open_.block = room.block;
    start_ = next_ = records;
  }
  end_ = records + room_records_;
}

void Layer::close() {
  if (queued_ > 0) close_sorted();
  if (next_ != start_) {
    open_.first = static_cast<std::uint32_t>(reinterpret_cast<std::uint32_t*>(start_) - open_.block.words);
    open_.count = static_cast<std::uint32_t>(next_ - start_);
    batches_.push_back(open_);
    start_ = next_;
  }
  open_.features = 0;
}

void Layer::add(Batch batch) {
  if (batch.count == 0) return;
  close();
  batch.state = open_.state;
  batches_.push_back(batch);
}

Record* Layer::waiting_room(std::size_t count) {
  make_room(waiting_, waiting_used_ + count);
  return waiting_.data() + std::exchange(waiting_used_, waiting_used_ + count);
}

Record* Layer::slow_place(float depth) {
  if (!sorts_) {
    grow();
    return next_++;
  }
  make_room(queue_, queued_ + 1);
  queue_[queued_++] = {sort_key(depth), static_cast<std::uint32_t>(waiting_used_)};
  return waiting_room(1);
}

void Layer::enqueue(std::span<const Record> records, unsigned features) {
  open_.features |= features;
  make_room(queue_, queued_ + records.size());
  Keyed* next = queue_.data() + std::exchange(queued_, queued_ + records.size());
  auto index = static_cast<std::uint32_t>(records.data() - waiting_.data());
  for (const Record& record : records) *next++ = {sort_key(record.y), index++};
}

// A radix sort from the lowest digit up, which keeps ties in order.
void Layer::sort_queue() {
  constexpr int digit_bits = 11, digits = 3;
  constexpr std::uint32_t digit_mask = (1 << digit_bits) - 1;
  std::array<std::array<std::uint32_t, digit_mask + 1>, digits> places{};
  for (const Keyed& item : std::span(queue_).first(queued_)) {
    for (int digit = 0; digit < digits; ++digit) ++places[digit][item.key >> (digit * digit_bits) & digit_mask];
  }
  spare_.resize(queue_.size());
  for (int digit = 0; digit < digits; ++digit) {
    auto& place = places[digit];
    std::exclusive_scan(place.begin(), place.end(), place.begin(), 0U);
    Keyed* const sorted = spare_.data();
    for (const Keyed item : std::span(queue_).first(queued_)) {
      sorted[place[item.key >> (digit * digit_bits) & digit_mask]++] = item;
    }
    queue_.swap(spare_);
  }
}

void Layer::close_sorted() {
  const Zone zone("sort");
  sort_queue();
  const std::size_t most = arena_.most_words() / record_words;
  const std::size_t first_batch = batches_.size();
  for (std::size_t done = 0; done < queued_; done += most) {
    const std::size_t count = std::min(most, queued_ - done);
    const Arena::Room room = arena_.take(count * record_words);
    batches_.push_back({.state = open_.state,
                        .block = room.block,
                        .first = room.first,
                        .count = static_cast<std::uint32_t>(count),
                        .features = open_.features});
  }
  parallel_for(queued_, gather_grain, [&](std::size_t from, std::size_t to) {
    while (from < to) {
      const Batch& batch = batches_[first_batch + from / most];
      Record* next = reinterpret_cast<Record*>(batch.block.words + batch.first) + from % most;
      const std::size_t count = std::min(to - from, batch.count - from % most);
      for (const Keyed& item : std::span(queue_).subspan(from, count)) *next++ = waiting_[item.index];
      from += count;
    }
  });
  waiting_used_ = queued_ = 0;
}

}  // namespace salvo
