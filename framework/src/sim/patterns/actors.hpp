// An actor is what runs steps: where it is in its code, its registers, and the changes of motion that are under way.
// Actors are rows of a table of columns, in the order of their birth, so those fired together lie together.
//
// Each moves one entity, its body: a bullet, a laser or an unseen emitter. Only a thread has none, and shares its
// parent's; but it has channels of its own. A bullet that flies straight has no actor, and an actor ends once it has
// nothing left to do.
#pragma once

#include <salvo/detail/barrage_state.hpp>
#include <salvo/detail/pool_base.hpp>

#include "sim/patterns/code.hpp"

namespace salvo::pattern_engine {

using Actor = std::uint32_t;  // an index in the table
using Wave = std::span<Actor>;

// The column `flags`. It is 0 for an actor that has ended.
namespace actor_flag {
constexpr std::uint32_t changing(std::size_t channel) { return 1U << channel; }
constexpr std::uint32_t set(std::size_t setting) { return 1U << (channel_count + setting); }
inline constexpr std::uint32_t stale = 1U << 13;  // its velocity is yet to follow its channels
inline constexpr std::uint32_t riding = 1U << 14;
inline constexpr std::uint32_t thread = 1U << 15;
inline constexpr std::uint32_t waiting = 1U << 16;  // it has steps left
inline constexpr std::uint32_t unseen = 1U << 17;
inline constexpr std::uint32_t carrying = 1U << 18;  // something rides on it; set anew in each tick
inline constexpr std::uint32_t alive = 1U << 19;
inline constexpr std::uint32_t heir = 1U << 20;  // see lineage.hpp

inline constexpr std::uint32_t moving = (set(homing) - 1) | stale | riding;  // its velocity is written in each tick
inline constexpr std::uint32_t busy = moving | set(homing) | set(bounces);
}  // namespace actor_flag

// The numbers of the columns, which saved runs hold.
namespace actor_column {
enum : std::size_t {
  flags,
  address,  // of its next instruction, below the number of its program
  wake,     // the tick in which it goes on
  late,     // in tick_parts, by how much that is after its exact time
  parent,   // an actor before it
  settings,
  channels = settings + std::size_t{setting_count},
};
enum Part : std::size_t { value, from, to, start, timing, parts };  // timing is ticks, below an Ease
constexpr std::size_t of_setting(std::size_t setting) { return settings + setting; }
constexpr std::size_t of(std::size_t channel, Part part = value) { return channels + channel * parts + part; }
inline constexpr std::size_t lineage = of(channel_count), lineage_words = 5;
inline constexpr std::size_t count = lineage + lineage_words;
}  // namespace actor_column

inline constexpr int address_bits = 20, duration_bits = 24;
inline constexpr std::uint32_t address_mask = (1U << address_bits) - 1, duration_mask = (1U << duration_bits) - 1;

// A body is a slot below the number of its pool.
enum BodyPool : std::uint32_t { bullet_pool, laser_pool, emitter_pool };
inline constexpr int slot_bits = 30;
constexpr std::uint32_t body_at(std::size_t pool, Slot slot) {
  return static_cast<std::uint32_t>(pool) << slot_bits | slot;
}
constexpr std::uint32_t pool_of(std::uint32_t body) { return body >> slot_bits; }
constexpr Slot slot_of(std::uint32_t body) { return body & ((1U << slot_bits) - 1); }

// A pair of columns of all three pools, until the next spawn in any.
struct BodyVectors {
  std::array<float*, 3> x, y;

  vec2 operator[](std::uint32_t body) const {
    return {x[pool_of(body)][slot_of(body)], y[pool_of(body)][slot_of(body)]};
  }
  void set(std::uint32_t body, vec2 value) const {
    x[pool_of(body)][slot_of(body)] = value.x;
    y[pool_of(body)][slot_of(body)] = value.y;
  }
};

class Actors {
 public:
  // An Error if the table, which may come from a saved run, does not hold together.
  Actors(detail::ActorTable& table, const std::array<PoolBase*, 3>& pools);

  std::size_t count() const { return table_.count; }  // with those that have ended
  // These pointers hold until the next append() or close_up().
  template <class T = std::uint32_t>
  T* column(std::size_t number) {
    CellGrid<std::uint32_t>& cells = table_.columns[number];
    if (cells.cells().empty()) cells.reset(grid_size());
    return reinterpret_cast<T*>(cells.edit().data());
  }
  template <class T = std::uint32_t>
  T* column_if_used(std::size_t number) {
    return table_.columns[number].cells().empty() ? nullptr : column<T>(number);
  }
  std::uint32_t* flags() { return column(actor_column::flags); }
  double* registers(std::size_t index);
  std::uint32_t* bodies() { return table_.links.bodies.data(); }

  PoolBase& pool(std::size_t number) const { return *pools_[number]; }
  BodyVectors positions() const;   // to read
  BodyVectors velocities() const;  // to read
  BodyVectors edit_velocities() const;

  Actor append(std::size_t added);  // returns the first; all their values are 0
  void link(Actor first, BodyPool pool, Slot first_slot, std::size_t count);
  void note_spawns();  // says that all the pools' newcomers have been linked, if they need it
  void end(Actor actor);
  void end_those_without_bodies();  // call it before all else, and before a spawn
  void close_up();                  // if enough have ended. No live actor's parent may have
  void clear();                     // for a table that has no links

 private:
  ivec2 grid_size() const;
  void set_capacity(std::size_t capacity);
  void find_links();  // again, if the pools have been rearranged or spawned in; ends the actors that have no body
  void find_bodies(std::size_t pool, std::span<Word> found);

  detail::ActorTable& table_;
  std::array<PoolBase*, 3> pools_;
};

}  // namespace salvo::pattern_engine
