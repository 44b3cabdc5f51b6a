// Ways to move, each one vector pass over a pool or a selection. Call them every tick before advance(); they combine
// in the order of the calls. Speeds are in pixels a second, and turning in degrees a second, clockwise.
// An Amount is a number that is the same for all, or a float column with each entity's own: `120` or `column<Speed>`.
#pragma once

#include <salvo/detail/amount.hpp>
#include <salvo/sim/selection.hpp>

namespace salvo {

inline constexpr float crawl = 0.01F;  // the speed at which a bullet waits: not 0, which would lose its direction

struct Knockback : Column<vec2> {  // a velocity apart from steering; add to it on a hit
  using Column::Column;
};
struct Sway : Column<float> {};  // degrees along weave's sine wave

// The sizes and weights of a crowd's members, for `separate`.
struct CrowdBodies {
  Amount radius;    // pixels
  Amount mass = 1;  // only the ratios count; held between a millionth and a million million
};

// These change the velocity.
void accelerate(const Group& group, Amount x, Amount y);  // as gravity does; pixels a second squared
// Along the direction of travel. Braking ends at a crawl.
void thrust(const Group& group, Amount acceleration, Amount top_speed = forever);
void drag(const Group& group, Amount rate);  // loses rate/60 of the speed each tick
void turn(const Group& group, Amount rate);
void home(const Group& group, vec2 target, Amount turn_rate);  // turns towards it, keeping the speed
void home(const Group& group, const View& targets, Amount turn_rate, float range = forever);  // each to its nearest
void bounce(const Group& group, Rect walls, Amount restitution = 1);  // turns back whatever is about to leave
// Pushes apart those closer than `distance`, at up to the speed `push`. The more crowded one is, the less it
// keeps of its own velocity, so a chasing crowd settles. Call it after steering.
void separate(const Group& group, float distance, Amount push);
// The same for those whose circles overlap, in any mix of sizes. The lighter of two gives way more.
void separate(const Group& group, const CrowdBodies& bodies, Amount push);

// These replace the velocity.
void chase(const Group& group, vec2 target, Amount speed);  // straight at it, stopping on it; below 0 it flees
void orbit(const Group& group, vec2 center, Amount rate, Amount outward_speed = 0);
void wander(const Group& group, Random& random, Amount speed, Amount turn_rate = 720);  // the most that it veers
// As one pack: they spread out evenly round the target while closing in to `radius`.
void surround(const Group& group, vec2 target, Amount radius, Amount speed);

// These move the position and leave the velocity alone.
void weave(const Group& group, Amount amplitude, Amount period_seconds);  // across the direction of travel; needs Sway
void knockback(const Group& group, Amount decay = 8);  // moves by Knockback, which then fades as under drag
void wrap(const Group& group, Rect world);             // whatever has left comes in at the other side

// These change the look.
void spin(const Group& group, Amount rate);                  // needs Rotation
void face_forward(const Group& group, float art_angle = 0);  // needs Rotation; the art points at `art_angle`
void face_sideways(const Group& group);                      // needs Flip; the art faces right

}  // namespace salvo
