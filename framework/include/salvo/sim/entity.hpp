#pragma once

#include <algorithm>
#include <salvo/sim/any_pool.hpp>

namespace salvo {

namespace detail {
// Under steady fire an entity blinks, where it would otherwise stay white.
inline constexpr std::uint32_t flash_ticks = 4, ticks_between_flashes = 8;
inline void start_flash(std::uint32_t& until, std::uint32_t now) {
  if (until == 0 || now >= until + ticks_between_flashes) until = now + flash_ticks;
}
inline float damaged(float health, float amount) { return std::max(0.0F, health - amount); }
}  // namespace detail

// One entity of the pool P, good until the end of the tick, even once it is dead. To remember one longer, keep its
// handle(). With a const P it can only be read.
template <class P>
class Entity {
 public:
  Entity(P& pool, Slot slot) : pool_(&pool), slot_(slot) {}
  operator Entity<const P>() const { return {*pool_, slot_}; }

  template <class C>
  ValueOf<C> get() const {
    return pool_->template read<C>().data()[slot_];
  }
  // For writing. The reference is good until the next spawn in this pool.
  template <class C>
  ValueOf<C>& at() const {
    if constexpr (column<C>.is_shape) internals().shape_writes().lent(slot_);
    return written<C>();
  }
  // As in `set(Tint{red}, Radius{4})`.
  template <class... Columns>
  void set(const Columns&... values) const {
    ((written<Columns>() = values.value), ...);
  }

  // `enemy[Speed{}]` is at(), or get() for a const pool. Inside a generic lambda those two need the word `template`.
  template <class C>
  decltype(auto) operator[](const C& /*column*/) const {
    if constexpr (std::is_const_v<P>) {
      return get<C>();
    } else {
      return at<C>();
    }
  }

  vec2 position() const { return {get<X>(), get<Y>()}; }
  vec2 velocity() const { return {get<Vx>(), get<Vy>()}; }
  int kind() const { return get<Kind>(); }
  bool is(KindId kind) const { return get<Kind>() == kind.value; }
  const std::string& clip() const { return pool_->clips()[get<Clip>()]; }
  float clip_age() const { return static_cast<float>(pool_->clock() - get<Started>()) * tick_seconds; }  // seconds
  float life() const {
    return static_cast<float>(static_cast<std::int32_t>(get<Expires>() - pool_->clock())) * tick_seconds;
  }
  bool alive() const { return pool_->alive(slot_); }
  Cause cause() const { return internals().cause(slot_); }  // once it is dead
  Slot slot() const { return slot_; }
  P& pool() const { return *pool_; }

  void set_position(vec2 position) const {  // it glides there, and hits what is in the way
    set(X{position.x}, Y{position.y});
  }
  void teleport(vec2 position) const { internals().teleport(slot_, position, position); }  // it is there at once
  void set_velocity(vec2 velocity) const {
    at<Vx>() = velocity.x;
    at<Vy>() = velocity.y;
  }
  void set_kind(KindId kind) const { at<Kind>() = kind.value; }
  void set_life(float seconds) const { at<Expires>() = pool_->clock() + to_ticks(seconds); }
  void play(std::string_view name) const {  // asking for the clip that is playing does not restart it
    const std::uint16_t index = pool_->clip_index(name);
    if (std::exchange(at<Clip>(), index) != index) at<Started>() = pool_->clock();
  }

  bool kill() const { return internals().kill(slot_); }  // false if it was dead already
  // Lowers Health, to 0 at least, and starts a Flash if the pool has one. True if this blow killed it.
  bool damage(float amount) const {
    if (!alive()) return false;
    if constexpr (P::template has<Flash>) detail::start_flash(at<Flash>(), pool_->clock());
    at<Health>() = detail::damaged(get<Health>(), amount);
    return get<Health>() <= 0 && kill();
  }
  Handle handle() const {
    static_assert(P::template has<Identity>, "only a Pool<Identity> gives out handles");
    return internals().handle(slot_);
  }

 private:
  auto& internals() const { return detail::internals(*pool_); }
  template <class C>
  ValueOf<C>& written() const {
    if constexpr (column<C>.is_shape) {
      internals().before_writing_shape(column<C>, slot_);
      return const_cast<ValueOf<C>&>(pool_->template read<C>().data()[slot_]);
    } else {
      return pool_->template write<C>().data()[slot_];
    }
  }

  P* pool_;
  Slot slot_;
};

}  // namespace salvo
