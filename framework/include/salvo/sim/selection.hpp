#pragma once

#include <iterator>
#include <salvo/sim/entity.hpp>

namespace salvo {

namespace detail {
void check_same_tick(const PoolBase& pool, std::uint32_t ticks_begun);

// Walks a mask, which it may own. Entities spawned meanwhile are not visited, and killed ones are skipped.
template <class P>
class SlotIterator {
 public:
  SlotIterator(P& pool, const Mask& mask, bool with_dead)
      : pool_(&pool),
        next_(mask.words.begin()),
        end_(mask.words.end()),
        base_((mask.first - 1) * word_slots),
        with_dead_(with_dead) {
    settle();
  }
  SlotIterator(P& pool, Mask&& mask) : SlotIterator(pool, mask, false) { owned_ = std::move(mask.words); }

  Entity<P> operator*() const { return {*pool_, static_cast<Slot>(base_ + std::countr_zero(left_))}; }
  void operator++() {
    left_ &= left_ - 1;
    settle();
  }
  bool operator==(std::default_sentinel_t) const { return left_ == 0; }

 private:
  void settle() {
    while (true) {
      if (left_ != 0 && !with_dead_) left_ &= pool_->alive_words()[base_ / word_slots];
      if (left_ != 0 || next_ == end_) return;
      left_ = *next_++;
      base_ += word_slots;
    }
  }

  P* pool_;
  const Word* next_;
  const Word* end_;
  std::size_t base_;
  Word left_ = 0;
  bool with_dead_;
  Scratch<Word> owned_;
};
}  // namespace detail

// Some entities of the pool P, good until the end of the tick. Behaviours and queries take one wherever they take a
// pool. Its size and a loop over it leave out those that have died since, unless the dead are what was selected.
template <class P>
class Selection {
 public:
  using Pool = P;

  Selection(P& pool, Mask mask, bool of_dead = false)
      : pool_(&pool), mask_(std::move(mask)), ticks_begun_(pool.ticks_begun()), of_dead_(of_dead) {}

  std::size_t size() const { return mask().count(of_dead_ ? nullptr : pool_->alive_words().data()); }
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
    for (const Entity<P> entity : *this) ((entity.template at<Columns>() = values.value), ...);
  }
  void set_kind(KindId kind) const { set(Kind{kind.value}); }
  // Kills them and returns how many died. The selection is then of those, and can still be read or spawned from.
  std::size_t kill() {
    detail::check_same_tick(*pool_, ticks_begun_);
    pool_->kill(mask_);
    of_dead_ = true;
    return size();
  }

  // Damages them all, and returns those that this killed.
  Selection damage(float amount) const {
    Selection hurt(*pool_, {Scratch<Word>(std::span<const Word>(mask().words)), mask_.first}, true);
    return std::move(hurt).where([amount](Entity<P> entity) { return entity.damage(amount); });
  }

  P& pool() const { return *pool_; }
  const Mask& mask() const {
    detail::check_same_tick(*pool_, ticks_begun_);
    return mask_;
  }

 private:
  P* pool_;
  Mask mask_;
  std::uint32_t ticks_begun_;
  bool of_dead_;
};

// The live entities of a pool or of a selection, as an argument that is only read.
class View {
 public:
  View(const PoolBase& pool) : pool_(&pool) {}
  template <class P>
  View(const Selection<P>& selection) : pool_(&selection.pool()), mask_(&selection.mask()) {}

  const PoolBase& pool() const { return *pool_; }
  std::size_t first_word() const { return mask_ ? mask_->first : 0; }
  std::size_t word_count() const { return mask_ ? mask_->words.size() : pool_->alive_words().size(); }
  Word word(std::size_t index) const {
    return pool_->alive_words()[index] & (mask_ ? mask_->words[index - mask_->first] : ~Word{0});
  }
  Mask mask() const;

 private:
  const PoolBase* pool_;
  const Mask* mask_ = nullptr;
};

// The same, as an argument that is changed.
class Group : public View {
 public:
  Group(PoolBase& pool) : View(pool), editable_(&pool) {}
  template <class P>
    requires(!std::is_const_v<P>)
  Group(const Selection<P>& selection) : View(selection), editable_(&selection.pool()) {}

  PoolBase& pool() const { return *editable_; }

 private:
  PoolBase* editable_;
};

}  // namespace salvo
