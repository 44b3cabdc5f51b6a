#pragma once

#include <salvo/detail/pool_base.hpp>
#include <salvo/detail/pool_internals.hpp>

namespace salvo {

// What every Pool has, whatever its columns: for a function or a list that takes pools of several types.
class AnyPool : protected PoolBase {
 public:
  std::size_t size() const { return PoolBase::size(); }
  bool empty() const { return PoolBase::empty(); }
  std::uint64_t spawned() const { return PoolBase::spawned(); }  // ever
  std::uint64_t refused() const { return PoolBase::refused(); }  // spawns that did not fit under the limit, ever
  std::uint32_t clock() const { return PoolBase::clock(); }      // calls of advance() so far
  const PoolOptions& options() const { return PoolBase::options(); }

  // Moves everything by one tick's velocity, ages it, and removes what has expired or left the field. Once a tick.
  // What is outside the field but heading into it stays.
  Advanced advance(Rect field) { return PoolBase::advance(field); }
  Advanced advance() { return PoolBase::advance(); }  // in a world without edges
  void clear() { PoolBase::clear(); }                 // kills everything
  // Moves the origin: adds `by` to every position, which is neither drawn gliding nor swept.
  void shift(vec2 by) { PoolBase::shift(by); }

  // Forgets the last tick's removed entities and may move entities to other slots. Salvo calls it before each tick for
  // the pools in a game's `fields`; call it yourself for any other.
  void begin_tick() { PoolBase::begin_tick(); }

  // For the whole columns that Pool::read and Pool::write give.
  std::size_t slots() const { return PoolBase::slots(); }        // their length
  bool alive(Slot slot) const { return PoolBase::alive(slot); }  // false for a hole

  // What the values of the Clip column stand for. clips()[0] is "", for entities given no clip.
  std::span<const std::string> clips() const { return PoolBase::clips(); }
  std::uint16_t clip_index(std::string_view name) { return PoolBase::clip_index(name); }  // adds it if it is new

 protected:
  AnyPool(std::span<const ColumnType* const> types, const PoolOptions& options) : PoolBase(types, options) {}

 private:
  friend PoolBase& detail::internals(AnyPool& pool);
  friend const PoolBase& detail::internals(const AnyPool& pool);
};

inline PoolBase& detail::internals(AnyPool& pool) { return pool; }
inline const PoolBase& detail::internals(const AnyPool& pool) { return pool; }

}  // namespace salvo
