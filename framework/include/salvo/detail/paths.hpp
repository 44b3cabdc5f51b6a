// The straight path of each entity of a pool over a tick. Drawing blends along it, and `collide` sweeps it.
// Games do not use this header; it is a part of PoolBase.
#pragma once

#include <salvo/core/math.hpp>
#include <salvo/detail/mask.hpp>
#include <vector>

namespace salvo {
class PoolCodec;
}

namespace salvo::detail {

//              moved before collide          advance()
//      start  ---------------------->  x  --------------->  promised end: collide has swept from the start to here
//         \                                                    :
//          `------------------------------------------------>  real end, if anything moved it after collide
//
// An entity whose real end is not the promised one is a stray. The next tick's queries sweep its real path first.
//
// Most entities only fly, and their paths follow from their velocities. So nothing is stored until a write would lose
// it, and the pool announces each such write, and each other event of a tick, before it happens.
class Paths {
 public:
  // The pool at the time of a call.
  struct Columns {
    const float *x, *y, *vx, *vy;
    std::span<const Word> alive;
    std::size_t first_new, end;  // the slots that were spawned in this tick
    std::size_t capacity;
  };
  // A point for each slot, or none at all.
  struct Points {
    std::vector<float> x, y;
    bool kept = false;

    vec2 operator[](std::size_t slot) const { return {x[slot], y[slot]}; }
  };
  // The paths of the tick before this one, for the entities that were there.
  struct LastTick {
    Points start, end;
    Points promised;           // kept only if there are strays. Its x is NaN where no one path was swept
    std::vector<Word> strays;  // as far as the last of them

    Word stray_word(std::size_t index) const { return index < strays.size() ? strays[index] : 0; }
  };

  bool position_is_free() const { return position_is_free_; }  // to be written with no further notice
  bool velocity_is_free() const { return velocity_is_free_; }
  void before_position_write(const Columns& now);
  void before_velocity_write(const Columns& now);
  // Until this, a newcomer's position is only being chosen: its path starts wherever it was last put.
  void place_newcomers(const Columns& now) { place_until(now, now.end); }
  void before_jump(const Columns& now);
  void jump(const Columns& now, Slot slot, vec2 to);  // its path starts afresh from there
  std::span<vec2> head_starts(const Columns& now);    // by newcomer: how far along its path it was spawned
  void before_sweep(const Columns& now);
  // The query reads these slots only now, when its own callback may have changed them.
  void continue_sweep(const Columns& now, std::size_t first, std::size_t last);
  void before_advance(const Columns& now);
  void end_tick(const Columns& now);

  void grow(std::size_t capacity);
  void shift(vec2 by);
  // Calls visit(float*) for each array by slot that it keeps, for the pool to close up with its columns.
  void each_array(const auto& visit) {
    each_list(*this, [&](Points& points) {
      if (!points.kept) return;
      visit(points.x.data());
      visit(points.y.data());
    });
  }
  void find_strays(std::span<const Word> alive);  // again, after closing up

  const Points& start() const { return start_; }         // if not kept, the position less the advance so far
  bool was_swept() const { return last_events_.swept; }  // in the last tick
  bool has_strays() const { return !last_.strays.empty(); }
  bool strayed(Slot slot) const { return (last_.stray_word(slot / word_slots) & slot_bit(slot)) != 0; }
  const LastTick& last_tick(const Columns& now);  // for a pool that was swept
  std::size_t memory_bytes() const;

  // Calls value(member) or list(member) for all that a snapshot needs. After reading one, call grow().
  template <class Self>
  static void transfer(Self& self, const auto& value, const auto& list) {
    value(self.events_);
    value(self.last_events_);
    list(self.head_starts_);
    list(self.last_.strays);
    each_list(self, [&](auto& points) {
      value(points.kept);
      if (!points.kept) return;
      list(points.x);
      list(points.y);
    });
    if constexpr (!std::is_const_v<Self>) self.position_is_free_ = self.velocity_is_free_ = false;
  }

 private:
  friend class salvo::PoolCodec;

  // What has happened in one tick. The counts are of slots.
  struct Events {
    Slot placed = 0;  // `start_` holds this many
    Slot at_first_sweep = 0, at_latest_sweep = 0, at_advance = 0;
    bool swept = false, advanced = false;
    bool promise_unsaved = false;  // nothing has been written since the latest sweep
    bool written = false;
  };

  template <class Self, class Visit>
  static void each_list(Self& self, const Visit& visit) {
    for (auto* points : {&self.start_, &self.promised_, &self.last_.start, &self.last_.end, &self.last_.promised})
      visit(*points);
  }
  void keep_starts(const Columns& now);
  void place_until(const Columns& now, std::size_t end);
  void save_promises(const Columns& now);
  void compare_promises(const Columns& now, std::size_t first, std::size_t last);
  void keep_last_starts(const Columns& now);
  void keep_strays(const Columns& now);

  Events events_, last_events_;
  Points start_, promised_;
  LastTick last_;
  std::vector<vec2> head_starts_;
  bool position_is_free_ = false, velocity_is_free_ = false;
};

}  // namespace salvo::detail
