// Spawning: claiming slots, then giving every column of them a value.
#include <algorithm>
#include <cstring>
#include <salvo/core/error.hpp>
#include <salvo/core/parallel.hpp>
#include <salvo/sim/pool_base.hpp>

#include "sim/pool_kernels.hpp"

namespace salvo {
namespace {

constexpr std::size_t spawn_grain = 384;
using Values = PoolBase::Values;

void check_length(std::string_view name, std::size_t length, std::size_t count) {
  if (length != Values::same && length != count)
    fail("spawning {} entities, but with {} values of {}", count, length, name);
}

}  // namespace

// The slots of a spawn: first holes, then a run at the end of the pool.
struct PoolBase::Claim {
  std::size_t count = 0;
  Scratch<Slot> holes;
  Slot run = 0;
  Mask mask;
};

// For each column, where its values come from.
struct PoolBase::Sources {
  struct Source {
    const void* data;
    bool each;
  };
  std::array<Source, most_columns> columns;
  std::uint32_t expires, started;
  std::uint16_t clip, kind;

  Sources(PoolBase& pool, std::string_view clip_name, KindId kind_id, std::size_t count, std::span<const Values> values)
      : expires(pool.clock() + to_ticks(forever)),
        started(pool.clock()),
        clip(pool.clip_index(clip_name)),
        kind(kind_id.value) {
    for (std::size_t c = 0; c < pool.column_count_; ++c) columns[c] = {pool.types_[c]->initial, false};
    columns[expires_column].data = &expires;
    columns[started_column].data = &started;
    columns[clip_column].data = &clip;
    columns[kind_column].data = &kind;
    const std::size_t health = pool.health_column_;
    const std::size_t max_health = pool.max_health_column_;
    for (const Values& given : values) {
      check_length(given.type->name, given.count, count);
      columns[pool.index_of(*given.type)] = {given.data, given.count != Values::same};
    }
    if (std::max(health, max_health) < pool.column_count_ && columns[max_health].data == column<MaxHealth>.initial) {
      columns[max_health] = columns[health];
    }
  }
  Sources(const Sources&) = delete;
};

PoolBase::Claim PoolBase::claim(std::size_t wanted) {
  check_not_shared();
  const std::size_t used = state_.live + state_.removed;
  const std::size_t count = std::min(wanted, room());
  refuse(wanted - count);
  if (count == 0) return {};

  const std::size_t hole_count = std::min(count, state_.end - used);
  const std::size_t run = state_.end;
  const std::size_t end = run + count - hole_count;
  if (end > run) set_end(end);
  const std::size_t first_word = hole_count > 0 ? state_.full_words : run / word_slots;
  Claim claim{count,
              Scratch<Slot>(hole_count + slot_slack),
              static_cast<Slot>(run),
              {Scratch<Word>(alive_.size() - first_word), first_word}};
  std::size_t words = take_holes({alive_.data(), fresh_.data(), removed_.data(), first_word, hole_count,
                                  claim.mask.words.data(), claim.holes.data()});
  claim.holes.shrink(hole_count);
  for (std::size_t w = run / word_slots; end > run && w < alive_.size(); ++w) {
    Word added = w == run / word_slots ? ~(slot_bit(claim.run) - 1) : ~Word{0};
    if (w == end / word_slots) added &= slot_bit(state_.end) - 1;
    alive_[w] |= added;
    fresh_[w] |= added;
    while (first_word + words <= w) claim.mask.words[words++] = 0;
    claim.mask.words[w - first_word] |= added;
  }
  claim.mask.words.shrink(words);
  state_.full_words = static_cast<std::uint32_t>(first_word + words - 1);
  count_added(count);
  return claim;
}

void PoolBase::count_added(std::size_t count) {
  state_.live += static_cast<std::uint32_t>(count);
  state_.added += static_cast<std::uint32_t>(count);
  state_.spawned += count;
}

// Writes the claim's entities from `first` on. The arrays of `block` start at that entity and hold at most a block.
void PoolBase::fill(const Claim& claim, const Sources& sources, std::size_t first, const SpawnTable& block,
                    std::span<const float> clip_offset) {
  const std::size_t count = block.x.size();
  std::array<std::uint32_t, BurstBlock::size> expires, started;
  std::array<const void*, clip_column> drawn{block.x.data(), block.y.data()};
  if (!block.vx.empty()) drawn[vx_column] = block.vx.data();
  if (!block.vy.empty()) drawn[vy_column] = block.vy.data();
  if (!block.life.empty()) {
    add_ticks(block.life.data(), count, state_.clock, 1, expires.data());
    drawn[expires_column] = expires.data();
  }
  if (!clip_offset.empty()) {
    add_ticks(clip_offset.data(), count, state_.clock, -1, started.data());
    drawn[started_column] = started.data();
  }

  const std::size_t in_holes = first < claim.holes.size() ? std::min(count, claim.holes.size() - first) : 0;
  const Slot* holes = claim.holes.data() + (in_holes > 0 ? first : 0);
  const std::size_t run = claim.run + std::max(first, claim.holes.size()) - claim.holes.size();
  for (std::size_t c = 0; c < column_count_; ++c) {
    with_word_of_size(types_[c]->bytes, [&]<class T>(T same) {
      T* values = data<T>(c);
      const auto& [source, each] = sources.columns[c];
      const void* ready = c < drawn.size() ? drawn[c] : nullptr;
      if (each) ready = static_cast<const std::byte*>(source) + first * sizeof(T);
      if (!each && c <= vy_column && source != types_[c]->initial) ready = nullptr;  // given as `Vy{0}`
      if (const auto* from = static_cast<const std::byte*>(ready)) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < in_holes; ++i) std::memcpy(values + holes[i], from + i * sizeof(T), sizeof(T));
        if (count > in_holes) std::memcpy(values + run, from + in_holes * sizeof(T), (count - in_holes) * sizeof(T));
      } else {
        std::memcpy(&same, source, sizeof(T));
#pragma GCC unroll 4
        for (std::size_t i = 0; i < in_holes; ++i) values[holes[i]] = same;
        std::fill_n(values + run, count - in_holes, same);
      }
    });
  }
}

Slot PoolBase::add(const Spawn& spawn, std::span<const Values> values) {
  check_not_shared();
  Sources sources(*this, spawn.clip, spawn.kind, 1, values);
  const std::size_t used = state_.live + state_.removed;
  if (room() == 0) {
    refuse(1);
    return no_slot;
  }
  std::uint32_t& w = state_.full_words;
  if (used == state_.end) {
    w = state_.end / word_slots;
    set_end(used + 1);
  }
  while ((alive_[w] | removed_[w]) == ~Word{0}) ++w;
  const auto slot = static_cast<Slot>(w * word_slots + std::countr_one(alive_[w] | removed_[w]));
  alive_[w] |= slot_bit(slot);
  fresh_[w] |= slot_bit(slot);
  count_added(1);

  sources.expires = state_.clock + to_ticks(spawn.life);
  const std::array<float, 4> motion{spawn.position.x, spawn.position.y, spawn.velocity.x, spawn.velocity.y};
  const auto copy = [&]<class T>(std::size_t c, T /*word*/) {
    std::memcpy(data<T>(c) + slot, sources.columns[c].data, sizeof(T));
  };
  for (std::size_t c = 0; c < motion.size(); ++c) {
    if (sources.columns[c].data == types_[c]->initial) sources.columns[c].data = &motion[c];
  }
  for (std::size_t c = x_column; c <= started_column; ++c) copy(c, std::uint32_t{});
  for (std::size_t c = clip_column; c <= kind_column; ++c) copy(c, std::uint16_t{});
  for (std::size_t c = kind_column + 1; c < column_count_; ++c)
    with_word_of_size(types_[c]->bytes, [&](auto word) { copy(c, word); });
  return slot;
}

Mask PoolBase::add(const SpawnTable& table, std::span<const Values> values) {
  const std::size_t count = table.x.size();
  check_length("y", table.y.size(), count);
  for (const auto& optional : {table.vx, table.vy, table.life}) {
    if (!optional.empty()) check_length("velocity or life", optional.size(), count);
  }
  const Sources sources(*this, table.clip, table.kind, count, values);
  Claim claimed = claim(count);
  parallel_for(claimed.count, spawn_grain, [&](std::size_t first, std::size_t last) {
    for (; first < last; first += BurstBlock::size) {
      const auto part = [&](std::span<const float> all) {
        return all.empty() ? all : all.subspan(first, std::min(BurstBlock::size, last - first));
      };
      fill(claimed, sources, first, {part(table.x), part(table.y), part(table.vx), part(table.vy), part(table.life)},
           {});
    }
  });
  return std::move(claimed.mask);
}

Mask PoolBase::add(std::size_t count, Random& random, const Burst& burst, std::span<const Values> values) {
  return add_random(count, random, burst, values, {}, 1);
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
  const Sources sources(*this, burst.clip, burst.kind, count, values);
  const std::uint32_t key = random.next();
  Claim claimed = claim(count);
  parallel_for(claimed.count, spawn_grain, [&](std::size_t first, std::size_t last) {
    BurstBlock block;
    for (; first < last; first += BurstBlock::size) {
      const std::size_t n = std::min(BurstBlock::size, last - first);
      draw_burst(burst, key, first, n, block);
      for (std::size_t i = 0; i < n && !origins.empty(); ++i) {
        block.x[i] += origins[(first + i) / each].x;
        block.y[i] += origins[(first + i) / each].y;
      }
      fill(claimed, sources, first, {{block.x, n}, {block.y, n}, {block.vx, n}, {block.vy, n}, {block.life, n}},
           {block.clip_offset, n});
    }
  });
  return std::move(claimed.mask);
}

}  // namespace salvo
