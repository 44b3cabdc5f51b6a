#include <algorithm>
#include <cmath>
#include <salvo/core/error.hpp>
#include <salvo/core/profile.hpp>
#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/patterns.hpp>
#include <salvo/sim/spawner.hpp>

#include "sim/patterns/pattern_kernels.hpp"

namespace salvo {
namespace {

// Each pattern has an instruction for each of its changes, and one for its split. They are numbered from 1 through the
// list.
std::size_t instruction_count(const Pattern& pattern) { return pattern.changes.size() + 1; }

std::size_t first_instruction(const Patterns& patterns, std::size_t index) {
  std::size_t instruction = 1;
  for (std::size_t i = 0; i < index; ++i) instruction += instruction_count(patterns.list[i]);
  return instruction;
}

// The Script of a bullet that now waits for the pattern's change number `step`, or for its split after the last.
std::uint32_t script_for(const Pattern& pattern, std::size_t instruction, std::size_t step, std::uint32_t clock) {
  if (step == pattern.changes.size() && pattern.split.empty()) return 0;
  const float wait = step < pattern.changes.size() ? pattern.changes[step].after : pattern.split_after;
  return static_cast<std::uint32_t>(instruction) << due_bits | ((clock + std::max(to_ticks(wait), 1U)) & due_mask);
}

struct Needs {
  bool script = false, acceleration = false, curve = false;
};

Needs needs_of(const Pattern& pattern) {
  Needs needs{!pattern.changes.empty() || !pattern.split.empty(), pattern.acceleration != 0, pattern.curve != 0};
  for (const BulletChange& change : pattern.changes) {
    needs.acceleration = needs.acceleration || change.acceleration != 0;
    needs.curve = needs.curve || change.curve != 0;
  }
  return needs;
}

std::size_t volley_size(const Pattern& pattern) {
  return static_cast<std::size_t>(std::max(pattern.count, 0)) * static_cast<std::size_t>(std::max(pattern.layers, 0));
}

void aim_volley(const Pattern& pattern, const Shot& shot, Random& random, float* angles, float* speeds) {
  const auto spun = static_cast<float>(std::fmod(double{pattern.spin} * shot.volley, 360));
  const float middle = (pattern.aimed ? angle_of(shot.target - shot.origin) : shot.angle) + pattern.angle + spun;
  const auto count = static_cast<float>(pattern.count);
  const bool ring = pattern.shape == Spread::ring;
  const float step = ring ? 360 / count : pattern.arc / std::max(count - 1, 1.0F);
  const float first = ring ? middle : middle - step * (count - 1) / 2;
  for (int layer = 0; layer < pattern.layers; ++layer) {
    const float speed = pattern.speed.min + (pattern.speed.max - pattern.speed.min) * static_cast<float>(layer) /
                                                static_cast<float>(std::max(pattern.layers - 1, 1));
    for (int i = 0; i < pattern.count; ++i) {
      const bool spray = pattern.shape == Spread::spray;
      *angles++ =
          spray ? middle + random.uniform(-pattern.arc / 2, pattern.arc / 2) : first + step * static_cast<float>(i);
      *speeds++ = std::max(spray ? random.uniform(pattern.speed) : speed, crawl);
    }
  }
}

Mask fire_pattern(PoolBase& pool, const Patterns& patterns, std::size_t index, std::span<const Shot> shots,
                  Random& random) {
  const Pattern& pattern = patterns.list[index];
  const std::size_t each = volley_size(pattern);
  if (each == 0) return {};
  // Volleys that cannot fit are only counted, so that the work stays within the pool's limit.
  const std::size_t fitting = std::min(shots.size(), (pool.room() + each - 1) / each);
  pool.refuse((shots.size() - fitting) * each);
  const std::size_t count = fitting * each;
  if (count == 0) return {};

  const auto array = [count] {
    Scratch<float> values(count + vector_slack);
    std::fill_n(values.data() + count, vector_slack, 0.0F);
    values.shrink(count);
    return values;
  };
  const Scratch<float> x = array(), y = array(), vx = array(), vy = array();
  for (std::size_t i = 0; i < fitting; ++i) {
    std::fill_n(&x[i * each], each, shots[i].origin.x);
    std::fill_n(&y[i * each], each, shots[i].origin.y);
    aim_volley(pattern, shots[i], random, &vx[i * each], &vy[i * each]);
  }
  launch(count, pattern.offset, x.data(), y.data(), vx.data(), vy.data());

  const std::uint32_t expires = pool.clock() + to_ticks(pattern.life);
  const std::uint32_t script = script_for(pattern, first_instruction(patterns, index), 0, pool.clock());
  const Needs needs = needs_of(pattern);
  Scratch<PoolBase::Values> values;
  const auto give = [&](const ColumnType& type, const void* value, bool needed) {
    if (pool.find_column(type)) {
      values.push_back({&type, value, PoolBase::Values::same});
    } else if (needed) {
      pool.need_column(type, fmt::format("the pattern '{}'", pattern.name));
    }
  };
  give(column<Expires>, &expires, true);
  give(column<Radius>, &pattern.radius, false);
  give(column<Script>, &script, needs.script);
  give(column<Acceleration>, &pattern.acceleration, needs.acceleration);
  give(column<Curve>, &pattern.curve, needs.curve);
  const auto first = static_cast<Slot>(pool.slots());
  Mask fired = pool.add(SpawnTable{x, y, vx, vy, {}, pattern.clip, pattern.kind}, values);
  if (std::ranges::any_of(shots, [](const Shot& shot) { return shot.age != 0; })) {
    const Scratch<float> ages(count);
    for (std::size_t i = 0; i < fitting; ++i) std::fill_n(&ages[i * each], each, shots[i].age);
    pool.give_head_starts(first, ages);
  }
  return fired;
}

// Changes the bullets whose time has come, then splits those whose last instruction it was.
void run_scripts(PoolBase& pool, const Patterns& patterns, vec2 target, Random& random) {
  const Scratch<Slot> due = due_bullets(pool).slots();
  if (due.empty()) return;
  struct Instruction {
    std::size_t pattern, step;
  };
  Scratch<Instruction> instructions;
  for (std::size_t i = 0; i < patterns.list.size(); ++i) {
    for (std::size_t step = 0; step < instruction_count(patterns.list[i]); ++step) instructions.push_back({i, step});
  }
  struct Split {
    std::size_t pattern;
    Slot slot;
    Shot shot;
  };
  Scratch<Split> splits;
  const auto optional = [&](const ColumnType& type) {
    return pool.find_column(type) ? static_cast<float*>(pool.edit_column(type, {})) : nullptr;
  };
  const float* const x = pool.find_column<X>();
  const float* const y = pool.find_column<Y>();
  std::uint32_t* const scripts = pool.edit_column<Script>({});
  float* const vx = pool.edit_column<Vx>({});
  float* const vy = pool.edit_column<Vy>({});
  float* const accelerations = optional(column<Acceleration>);
  float* const curves = optional(column<Curve>);
  for (const Slot slot : due) {
    const std::size_t instruction = std::exchange(scripts[slot], 0) >> due_bits;
    if (instruction > instructions.size()) continue;  // the patterns were edited while it flew
    const auto [index, step] = instructions[instruction - 1];
    const Pattern& pattern = patterns.list[index];
    const vec2 position{x[slot], y[slot]};
    const vec2 old{vx[slot], vy[slot]};
    if (step == pattern.changes.size()) {
      if (!pattern.split.empty()) splits.push_back({index, slot, {position, target, angle_of(old)}});
      continue;
    }
    const BulletChange& change = pattern.changes[step];
    const vec2 way = unit(change.aim && target != position ? target - position : old);
    const vec2 velocity =
        (change.turn == 0 ? way : rotated(way, change.turn)) * std::max(change.speed.value_or(length(old)), crawl);
    vx[slot] = velocity.x;
    vy[slot] = velocity.y;
    if (accelerations) accelerations[slot] = change.acceleration;
    if (curves) curves[slot] = change.curve;
    scripts[slot] = script_for(pattern, instruction + 1, step + 1, pool.clock());
  }

  std::sort(splits.begin(), splits.end(),
            [](const Split& a, const Split& b) { return std::tie(a.pattern, a.slot) < std::tie(b.pattern, b.slot); });
  Scratch<Shot> shots;
  for (std::size_t i = 0; i < splits.size(); ++i) {
    pool.kill(splits[i].slot);
    shots.push_back(splits[i].shot);
    if (i + 1 < splits.size() && splits[i + 1].pattern == splits[i].pattern) continue;
    detail::fire(pool, patterns, patterns.list[splits[i].pattern].split, shots, random);
    shots.shrink(0);
  }
}

}  // namespace

void Patterns::check() const {
  if (first_instruction(*this, list.size()) > most_instructions + 1)
    fail("there are more than {} patterns and changes", most_instructions);
  std::vector<std::size_t> next(list.size(), list.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (index_named(list, list[i].name) != i) fail("two patterns are named '{}'", list[i].name);
    if (!list[i].split.empty()) next[i] = index_named(list, list[i].split, "pattern");
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    double generation = 1;
    double total = 0;
    std::size_t depth = 0;
    for (std::size_t at = i; at < list.size(); at = next[at]) {
      if (++depth > list.size())
        fail("the pattern '{}' splits without end: '{}' leads back to itself", list[i].name, list[at].name);
      total += generation *= static_cast<double>(volley_size(list[at]));
    }
    if (!(total <= most_bullets))
      fail("one volley of the pattern '{}' becomes {:.3g} bullets; the limit is {:.0f}", list[i].name, total,
           most_bullets);
  }
}

Mask detail::fire(PoolBase& pool, const Patterns& patterns, std::string_view name, std::span<const Shot> shots,
                  Random& random) {
  return fire_pattern(pool, patterns, index_named(patterns.list, name, "pattern"), shots, random);
}

void run_patterns(AnyPool& pool, const Patterns& patterns, vec2 target, Random& random) {
  PoolBase& bullets = detail::internals(pool);
  const Zone zone("patterns");
  if (bullets.find_column<Script>()) run_scripts(bullets, patterns, target, random);
  if (bullets.find_column<Acceleration>()) thrust(bullets, column<Acceleration>);
  if (bullets.find_column<Curve>()) turn(bullets, column<Curve>);
}

}  // namespace salvo
