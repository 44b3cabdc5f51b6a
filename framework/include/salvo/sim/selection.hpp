#pragma once

#include <salvo/detail/pool_view.hpp>
#include <salvo/detail/slot_iterator.hpp>
#include <salvo/sim/entity.hpp>

namespace salvo {

template <class... Columns>
class Pool;

// Some entities of the pool P, good until the end of the tick. Its size and a loop over it leave out those that have
// died since, unless the dead are what was selected.
// A parameter that is a `View` (only read) or a `Group` (changed) takes either a pool or a selection.
template <class P>
class Selection {
 public:
  using Pool = P;

  Selection(P& pool, Mask mask, bool of_dead = false)
      : pool_(&pool), mask_(std::move(mask)), ticks_begun_(detail::internals(pool).ticks_begun()), of_dead_(of_dead) {}

  std::size_t size() const { return mask().count(of_dead_ ? nullptr : internals().alive_words().data()); }
  bool empty() const { return size() == 0; }
  detail::SlotIterator<P> begin() const { return {*pool_, mask(), of_dead_}; }
  std::default_sentinel_t end() const { return {}; }

  // Keeps those for which keep(entity) is true.
  template <class Keep>
  Selection where(const Keep& keep) && {
    constexpr bool fits = std::is_invocable_v<const Keep&, const Entity<P>&>;
    static_assert(fits, "where() takes a test with one argument, the entity");
    if constexpr (fits) {
      for (detail::SlotIterator<P> at(*pool_, mask(), true); at != end(); ++at) {
        const Entity<P> entity = *at;
        if (!(of_dead_ || entity.alive()) || !keep(entity))
          mask_.words[entity.slot() / word_slots - mask_.first] &= ~slot_bit(entity.slot());
      }
    }
    return std::move(*this);
  }
  // Gives them all the same values, as in `set(Tint{red}, Vy{0})`.
  template <class... Columns>
  void set(const Columns&... values) const {
    for (const Entity<P> entity : *this) entity.set(values...);
  }
  void set_kind(KindId kind) const { set(Kind{kind.value}); }
  // Kills them and returns how many died. The selection is then of those, and can still be read or spawned from.
  std::size_t kill() {
    detail::check_same_tick(internals(), ticks_begun_);
    internals().kill(mask_);
    of_dead_ = true;
    return size();
  }

  // Damages them all, and returns those that this killed.
  Selection damage(float amount) const {
    Selection hurt(*pool_, {Scratch<Word>(std::span<const Word>(mask().words)), mask_.first}, true);
    return std::move(hurt).where([amount](Entity<P> entity) { return entity.damage(amount); });
  }

  P& pool() const { return *pool_; }

 private:
  friend class View;
  template <class...>
  friend class salvo::Pool;

  auto& internals() const { return detail::internals(*pool_); }
  const Mask& mask() const {
    detail::check_same_tick(internals(), ticks_begun_);
    return mask_;
  }

  P* pool_;
  Mask mask_;
  std::uint32_t ticks_begun_;
  bool of_dead_;
};

}  // namespace salvo
