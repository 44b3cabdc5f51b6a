#pragma once

#include <cstdint>
#include <optional>

namespace salvo {

// A script, such as a boss's, whose place is plain state. Go through all of its steps in every tick; only the current
// one does anything:
//
//   auto steps = boss.run();
//   steps.wait(1);
//   if (steps.repeat(12, 0.25F)) fire_ring();
//   if (steps.until(health < 50, 0.1F)) fire_spiral(steps.count());
//   if (steps.once()) roar();
//   steps.loop();
//
// Times need not be whole ticks: what is left over of one is carried into the next, so a rhythm never drifts.
class Sequence {
 public:
  class Steps {
   public:
    void wait(float seconds);
    bool once();                                // true for one tick, and takes no time
    bool during(float seconds);                 // true in every tick of that time
    bool repeat(int times, float interval);     // true at the start of each interval, of a tick or more
    bool until(bool done, float interval = 0);  // the same, until `done`
    void loop();                                // back to the first step, and takes no time
    bool finished() const;                      // true once every step before this call is over
    int count() const { return count_; }        // how often the step that has just given true gave it before
    float age() const { return age_; }          // seconds since that was due, for Shot::age

   private:
    friend class Sequence;
    explicit Steps(Sequence& sequence) : sequence_(sequence) {}
    bool is_current();
    void finish(std::int64_t length);
    bool give(std::int64_t interval);

    Sequence& sequence_;
    std::uint32_t index_ = 0;
    int count_ = 0;
    float age_ = 0;
    std::optional<std::int64_t> ending_;  // the length of the step just passed, if this is its last tick
  };

  Steps run() { return Steps(*this); }
  int step() const { return static_cast<int>(step_); }  // the current one, from 0

  void fields(auto& f) {
    f("step", step_);
    f("elapsed", elapsed_);
    f("given", given_);
  }

 private:
  std::uint32_t step_ = 0;
  std::int64_t elapsed_ = 0;  // in that step, in tick_parts
  int given_ = 0;             // how often that step has given true
};

}  // namespace salvo
