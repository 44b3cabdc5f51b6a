// Hashing, saving and restoring a pool.
#include <xxhash.h>
#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__)
#include <xxh_x86dispatch.h>  // the same hash, in the widest vectors that the processor has
#endif

#include <atomic>
#include <cstring>
#include <salvo/detail/parallel.hpp>
#include <salvo/detail/pool_base.hpp>

#include "sim/pool/pool_kernels.hpp"

namespace salvo {
namespace {

constexpr std::size_t hashed_words = 32;  // at a time, so that the copy stays in the first-level cache

template <class T>
std::uint64_t hash_of(std::span<const T> values, std::uint64_t seed) {
  return XXH3_64bits_withSeed(values.data(), values.size_bytes(), seed);
}

// The holes are hashed as zeros.
template <class T>
std::uint64_t hash_live(const T* values, std::span<const Word> alive, std::uint64_t seed) {
  std::array<T, hashed_words * word_slots> copy;
  std::memcpy(copy.data(), values, alive.size() * word_slots * sizeof(T));
  for (std::size_t w = 0; w < alive.size(); ++w) for_each_slot(w, ~alive[w], [&](Slot slot) { copy[slot] = 0; });
  return hash_of<T>({copy.data(), alive.size() * word_slots}, seed);
}

struct Counter {
  std::size_t total = 0;
  void bytes(const void*, std::size_t size) { total += size; }
};

struct Writer {
  std::byte* at;
  void bytes(const void* data, std::size_t size) {
    if (size > 0) std::memcpy(std::exchange(at, at + size), data, size);
  }
};

struct Reader {
  const std::byte* at;
  void bytes(void* data, std::size_t size) {
    if (size > 0) std::memcpy(data, std::exchange(at, at + size), size);
  }
};

template <class Archive, class List>
void transfer_size(Archive& archive, List& list) {
  std::size_t size = list.size();
  archive.bytes(&size, sizeof size);
  if constexpr (!std::is_const_v<List>) list.resize(size);
}

template <class Archive, class List>
void transfer_list(Archive& archive, List& list) {
  transfer_size(archive, list);
  archive.bytes(list.data(), list.size() * sizeof(list[0]));
}

}  // namespace

std::uint64_t PoolBase::hash() const {
  std::atomic<std::uint64_t> entities = 0;
  const std::size_t blocks = (alive_.size() + hashed_words - 1) / hashed_words;
  parallel_for(blocks, 8, [&](std::size_t first, std::size_t last) {
    for (std::size_t block = first; block < last; ++block) {
      const std::size_t word = block * hashed_words;
      const std::span<const Word> alive(&alive_[word], std::min(hashed_words, alive_.size() - word));
      std::uint64_t hash = hash_of(alive, block);
      for (std::size_t c = 0; c < column_count_; ++c) {
        with_word_of_size(types_[c]->bytes,
                          [&]<class T>(T) { hash = hash_live(data<T>(c) + word * word_slots, alive, hash); });
      }
      entities += hash;
    }
  });
  // Replays store the hash, so these keep their order and sizes.
  const std::uint32_t newest_word = state_.added > 0 ? (state_.end - 1) / std::uint32_t{word_slots} : 0;
  const std::array<std::uint32_t, 12> counts{static_cast<std::uint32_t>(state_.spawned),
                                             static_cast<std::uint32_t>(state_.spawned >> 32),
                                             static_cast<std::uint32_t>(state_.refused),
                                             static_cast<std::uint32_t>(state_.refused >> 32),
                                             state_.live,
                                             state_.end,
                                             state_.removed,
                                             state_.added,
                                             newest_word,
                                             state_.clock,
                                             state_.ticks_begun,
                                             state_.advanced};
  std::uint64_t hash = hash_of<std::uint32_t>(counts, entities);
  for (const std::string& clip : clips_) hash = hash_of<char>(clip, hash);
  return hash_of<std::uint32_t>(free_names_, hash_of<Named>(named_, hash));
}

template <class Self, class Archive>
void PoolBase::transfer(Self& self, Archive& archive) {
  const auto value = [&](auto& member) { archive.bytes(&member, sizeof member); };
  State state = self.state_;
  value(state);
  value(self.options_);
  value(self.identity_);
  detail::Paths::transfer(self.paths_, value, [&](auto& list) { transfer_list(archive, list); });
  if constexpr (!std::is_const_v<Self>) {
    self.rotations_kept_ = self.rotation_is_free_ = self.sweep_saw_rotations_ = false;
    self.last_swept_rotation_.clear();
    self.killed_or_teleported_ = true;
    self.expiry_cache_.words = 0;
    self.state_.end = 0;  // so that growing copies nothing
    if (state.end > self.capacity_) self.grow(state.end);
    self.paths_.grow(self.capacity_);
    self.state_ = state;
  }
  for (auto* mask : {&self.alive_, &self.removed_, &self.killed_, &self.fresh_}) transfer_list(archive, *mask);
  transfer_list(archive, self.swept_rotation_);
  transfer_list(archive, self.named_);
  transfer_list(archive, self.free_names_);
  for (auto* texts : {&self.clips_, &self.scripts_}) {
    transfer_size(archive, *texts);
    for (auto& text : *texts) transfer_list(archive, text);
  }
  for (std::size_t c = 0; c < self.column_count_; ++c) {
    archive.bytes(self.template data<std::byte>(c), state.end * self.types_[c]->bytes);
  }
}

std::size_t PoolBase::snapshot_bytes() const {
  Counter counter;
  transfer(*this, counter);
  return counter.total;
}

void PoolBase::save(std::byte* snapshot) const {
  Writer writer{snapshot};
  transfer(*this, writer);
}

const std::byte* PoolBase::restore(const std::byte* snapshot) {
  Reader reader{snapshot};
  transfer(*this, reader);
  ++rearrangements_;
  last_survivors_.clear();
  // The slots after the end may name clips that are no longer in the list.
  std::fill(data<std::uint16_t>(clip_column) + state_.end, data<std::uint16_t>(clip_column) + capacity_, 0);
  return reader.at;
}

}  // namespace salvo
