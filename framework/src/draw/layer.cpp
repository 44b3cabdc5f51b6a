#include "draw/layer.hpp"

#include <algorithm>
#include <salvo/core/profile.hpp>

#include "draw/record.hpp"

namespace salvo {
namespace {

constexpr std::size_t first_room_records = 64;
constexpr std::size_t least_to_split = 4096;  // records

}  // namespace

void Layer::reset() {
  batches_.clear();
  open_ = {};
  start_ = next_ = end_ = nullptr;
  room_records_ = 0;
  queue_.clear();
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
  if (queue_.size() > 0) close_sorted();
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

void Layer::add_backdrop(const Batch& batch) {
  if (!sorts_) close();
  batches_.push_back(batch);
}

Record* Layer::slow_place(float depth) {
  if (sorts_) return queue_.add(depth);
  grow();
  return next_++;
}

void Layer::enqueue(std::span<const Record> records, unsigned features) {
  open_.features |= features;
  queue_.add(records);
}

void Layer::close_sorted() {
  const Zone zone("sort");
  queue_.sort();
  const std::size_t most = arena_.most_words() / record_words;
  for (std::size_t done = 0; done < queue_.size(); done += most) {
    const std::size_t count = std::min(most, queue_.size() - done);
    const Arena::Room room = arena_.take(count * record_words);
    const std::span all(reinterpret_cast<Record*>(room.words()), count);
    const auto add_part = [&](const Record* from, const Record* to, unsigned features) {
      if (from == to) return;
      batches_.push_back({.state = open_.state,
                          .block = room.block,
                          .first = room.first + static_cast<std::uint32_t>(from - all.data()) * record_words,
                          .count = static_cast<std::uint32_t>(to - from),
                          .features = features});
    };
    // A flash needs a slower shader. The few of a crowd that were just hit tend to be near each other in the order.
    std::span slow = queue_.copy(done, all);
    if (count < least_to_split || (open_.features & Batch::flashing) == 0) slow = all;
    add_part(all.data(), slow.data(), open_.features & ~Batch::flashing);
    add_part(slow.data(), slow.data() + slow.size(), open_.features);
    add_part(slow.data() + slow.size(), all.data() + count, open_.features & ~Batch::flashing);
  }
  queue_.clear();
}

}  // namespace salvo
