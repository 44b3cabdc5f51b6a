// Spawning: adding slots at the end of a pool, then giving every column of them a value.
#include <algorithm>
#include <cstring>
#include <salvo/core/error.hpp>
#include <salvo/detail/parallel.hpp>
#include <salvo/detail/pool_base.hpp>

#include "sim/pool/pool_kernels.hpp"

namespace salvo {
namespace {

constexpr std::size_t table_grain = 16384;
constexpr std::size_t burst_block = 256;  // threads split a burst into these, so that only its end is overrun
constexpr std::size_t burst_grain = 8;    // blocks
using Values = PoolBase::Values;

void check_length(std::string_view name, std::size_t length, std::size_t count) {
  if (length != Values::same && length != count)
    fail("spawning {} entities, but with {} values of {}", count, length, name);
}

}  // namespace

// The slots of one spawn.
struct PoolBase::Claim {
  Slot first = 0;
  std::size_t count = 0;
  Mask mask;
  Pages outgrown;  // the spawn's values may be the pool's own columns, so the old ones live until it is over
};

// For each column, where its values come from.
struct PoolBase::Sources {
  struct Source {
    const void* data;  // null for a column that the spawn fills itself
    bool each;
  };
  std::array<Source, most_columns> columns;
  std::uint32_t expires, started;
  std::uint16_t clip, kind;

  Sources(PoolBase& pool, std::string_view clip_name, KindId kind_id)
      : expires(pool.clock() + to_ticks(forever)),
        started(pool.clock()),
        clip(pool.clip_index(clip_name)),
        kind(kind_id.value) {
    for (std::size_t c = 0; c < pool.column_count_; ++c) columns[c] = {pool.types_[c]->initial, false};
    columns[expires_column].data = &expires;
    columns[started_column].data = &started;
    columns[clip_column].data = &clip;
    columns[kind_column].data = &kind;
  }
  Sources(const Sources&) = delete;

  // Values that are given by column, as in `Vy{0}`, replace all others.
  void give(const PoolBase& pool, std::span<const Values> values, std::size_t count) {
    for (const Values& given : values) {
      check_length(given.type->name, given.count, count);
      columns[pool.index_of(*given.type)] = {given.data, given.count != Values::same};
    }
    const std::size_t health = pool.health_column_;
    const std::size_t max_health = pool.max_health_column_;
    if (std::max(health, max_health) < pool.column_count_ && columns[max_health].data == column<MaxHealth>.initial) {
      columns[max_health] = columns[health];
    }
  }
};

void PoolBase::append(std::size_t count) {
  set_end(state_.end + count);
  state_.live += static_cast<std::uint32_t>(count);
  state_.added += static_cast<std::uint32_t>(count);
  state_.spawned += count;
}

PoolBase::Claim PoolBase::claim(std::size_t wanted) {
  check_not_shared();
  const std::size_t count = std::min(wanted, room());
  refuse(wanted - count);
  if (count == 0) return {};

  const Slot first = state_.end;
  const std::size_t first_word = first / word_slots;
  Claim claim{first, count, {Scratch<Word>(words_for(first + count) - first_word), first_word}};
  if (first + count > capacity_) claim.outgrown = grow(first + count);
  append(count);
  for (std::size_t w = first_word; w < alive_.size(); ++w) {
    Word added = w == first_word ? ~(slot_bit(first) - 1) : ~Word{0};
    if (w == state_.end / word_slots) added &= slot_bit(state_.end) - 1;
    alive_[w] |= added;
    fresh_[w] |= added;
    claim.mask.words[w - first_word] = added;
  }
  return claim;
}

// Writes `count` of a spawn's entities, from its `first` on, which goes in `slot`.
void PoolBase::fill(const Sources& sources, std::size_t slot, std::size_t first, std::size_t count) {
  for (std::size_t c = 0; c < column_count_; ++c) {
    const auto& source = sources.columns[c];
    if (!source.data) continue;
    with_word_of_size(types_[c]->bytes, [&]<class T>(T same) {
      const auto* from = static_cast<const std::byte*>(source.data);
      if (source.each)
        return static_cast<void>(std::memcpy(data<T>(c) + slot, from + first * sizeof(T), count * sizeof(T)));
      std::memcpy(&same, from, sizeof(T));
      std::fill_n(data<T>(c) + slot, count, same);
    });
  }
}

Slot PoolBase::add(const Spawn& spawn, std::span<const Values> values) {
  check_not_shared();
  Sources sources(*this, spawn.clip, spawn.kind);
  sources.expires = state_.clock + to_ticks(spawn.life);
  sources.columns[x_column].data = &spawn.position.x;
  sources.columns[y_column].data = &spawn.position.y;
  sources.columns[vx_column].data = &spawn.velocity.x;
  sources.columns[vy_column].data = &spawn.velocity.y;
  sources.give(*this, values, 1);
  if (room() == 0) {
    refuse(1);
    return no_slot;
  }
  const Slot slot = state_.end;
  std::optional<Pages> outgrown;
  if (slot == capacity_) outgrown = grow(slot + 1);
  append(1);
  alive_.back() |= slot_bit(slot);
  fresh_.back() |= slot_bit(slot);

  const auto copy = [&]<class T>(std::size_t c, T /*word*/) {
    std::memcpy(data<T>(c) + slot, sources.columns[c].data, sizeof(T));
  };
  for (std::size_t c = x_column; c <= started_column; ++c) copy(c, std::uint32_t{});
  for (std::size_t c = clip_column; c <= kind_column; ++c) copy(c, std::uint16_t{});
  for (std::size_t c = kind_column + 1; c < column_count_; ++c)
    with_word_of_size(types_[c]->bytes, [&](auto word) { copy(c, word); });
  return slot;
}

Mask PoolBase::add(const SpawnTable& table, std::span<const Values> values) {
  const std::size_t count = table.x.size();
  check_length("y", table.y.size(), count);
  Sources sources(*this, table.clip, table.kind);
  sources.columns[x_column] = {table.x.data(), true};
  sources.columns[y_column] = {table.y.data(), true};
  for (const auto& [c, given] : {std::pair(vx_column, table.vx), std::pair(vy_column, table.vy)}) {
    if (given.empty()) continue;
    check_length("velocity", given.size(), count);
    sources.columns[c] = {given.data(), true};
  }
  if (!table.life.empty()) {
    check_length("life", table.life.size(), count);
    sources.columns[expires_column].data = nullptr;
  }
  sources.give(*this, values, count);
  Claim claimed = claim(count);
  parallel_for(claimed.count, table_grain, [&](std::size_t first, std::size_t last) {
    const std::size_t slot = claimed.first + first;
    if (!sources.columns[expires_column].data)
      add_ticks(&table.life[first], last - first, state_.clock, data<std::uint32_t>(expires_column) + slot);
    fill(sources, slot, first, last - first);
  });
  return std::move(claimed.mask);
}

Mask PoolBase::add(SpawnCount wanted, Random& random, const Burst& burst, std::span<const Values> values) {
  const Slot first = state_.end;
  const std::uint64_t asked = std::max<std::int64_t>(wanted.count, 0);
  const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(asked, SIZE_MAX));
  Mask added = add_random(count, random, burst, values, {}, 1);
  state_.refused += asked - count;  // where size_t has 32 bits
  if (wanted.timing.first_age > 0) {
    const Scratch<float> ages(state_.end - first);
    for (std::size_t i = 0; i < ages.size(); ++i) ages[i] = wanted.timing.age(static_cast<int>(i));
    give_head_starts(first, ages);
  }
  return added;
}

void PoolBase::give_head_starts(Slot first, std::span<const float> seconds) {
  const std::span<vec2> ahead = paths_.head_starts(path_columns()).subspan(first - first_newcomer());
  float* const x = data<float>(x_column) + first;
  float* const y = data<float>(y_column) + first;
  const float* const vx = data<float>(vx_column) + first;
  const float* const vy = data<float>(vy_column) + first;
  for (std::size_t i = 0; i < ahead.size(); ++i) {
    ahead[i] = vec2(vx[i], vy[i]) * seconds[i];
    x[i] += ahead[i].x;
    y[i] += ahead[i].y;
  }
}

Mask PoolBase::add_from(const PoolBase& source, const Mask& origins, std::size_t each, Random& random,
                        const Burst& burst, std::span<const Values> values) {
  const Scratch<Slot> slots = origins.slots();
  const Scratch<vec2> points(slots.size());  // copied, since the source may be this pool and about to grow
  for (std::size_t i = 0; i < slots.size(); ++i) {
    points[i] = {source.data<float>(x_column)[slots[i]], source.data<float>(y_column)[slots[i]]};
  }
  return add_random(slots.size() * each, random, burst, values, points, each);
}

Mask PoolBase::add_random(std::size_t count, Random& random, const Burst& burst, std::span<const Values> values,
                          std::span<const vec2> origins, std::size_t each) {
  if (count == 0) return {};
  Sources sources(*this, burst.clip, burst.kind);
  for (std::size_t c = x_column; c <= started_column; ++c) sources.columns[c].data = nullptr;
  sources.give(*this, values, count);
  const std::uint32_t key = random.next();
  Claim claimed = claim(count);
  const std::size_t blocks = (claimed.count + burst_block - 1) / burst_block;
  parallel_for(blocks, burst_grain, [&](std::size_t first_block, std::size_t last_block) {
    const std::size_t first = first_block * burst_block;
    const std::size_t drawn = std::min(last_block * burst_block, claimed.count) - first;
    const std::size_t slot = claimed.first + first;
    const BurstArrays out{data<float>(x_column) + slot,
                          data<float>(y_column) + slot,
                          data<float>(vx_column) + slot,
                          data<float>(vy_column) + slot,
                          data<std::uint32_t>(expires_column) + slot,
                          data<std::uint32_t>(started_column) + slot,
                          state_.clock};
    draw_burst(burst, key, first, drawn, out);
    for (std::size_t i = 0; i < drawn && !origins.empty(); ++i) {
      out.x[i] += origins[(first + i) / each].x;
      out.y[i] += origins[(first + i) / each].y;
    }
    fill(sources, slot, first, drawn);
  });
  return std::move(claimed.mask);
}

}  // namespace salvo
