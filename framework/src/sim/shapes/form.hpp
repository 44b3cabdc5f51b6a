// The exact test for shapes that turn: capsules, beams, turned boxes and arcs.
#pragma once

#include "sim/collision/body.hpp"

namespace salvo {

inline constexpr float radians_per_degree = 0.017453292519943295F;

// What a Body leaves out. The body's position is the pivot, and its box lies along `axis`.
//
//                   pivot                                 The lines lengthen the box, and the
//        +------------o------------+--------------+       body's radius grows all of it.
//         capsule / 2   capsule / 2      beam       --> axis
struct Form {
  vec2 axis{1, 0};  // at the end of the tick
  float turn = 0;   // degrees, at an even rate over the tick
  float capsule = 0, beam = 0;
  float arc = 360;  // below 360, the shape is what the beam covers within so many degrees round the axis

  // `time` is from 0 to 1. A tick's turn is nearly always small, and then a short series is as exact as a float.
  vec2 axis_at(float time) const {
    if (turn == 0) return axis;
    const float x = turn * (time - 1) * radians_per_degree, square = x * x;
    if (square > 1.0F / 16) return rotated(axis, turn * (time - 1));
    const float sine = x + x * square * (square * (1.0F / 120) - 1.0F / 6);
    const float cosine = 1 + square * (square * (1.0F / 24 - square * (1.0F / 720)) - 0.5F);
    return {axis.x * cosine - axis.y * sine, axis.x * sine + axis.y * cosine};
  }
};

// Half the size of the box with its lines, and how far along the axis its centre is from the pivot.
inline vec2 half_size(const Body& body, const Form& form) {
  return {body.half_x + (std::abs(form.capsule) + std::abs(form.beam)) / 2, body.half_y};
}
inline float center_offset(const Form& form) { return form.beam / 2; }
// From the pivot to that box's farthest corner.
inline float corner_reach(const Body& body, const Form& form) {
  return length(half_size(body, form) + vec2(std::abs(center_offset(form)), 0));
}

// From 0 to 1, or above 1 if they do not touch in this tick. At most one of them is an arc.
// While either turns, a gap of 1/32 pixel may count as touching, or of 1/4096 of the way that its tip goes if more.
float time_of_hit(const Body& a, const Form& a_form, const Body& b, const Form& b_form);

bool is_turned(const Shape& shape);  // whether it needs a Form
Body body_of(const Shape& shape, bool swept);
Form form_of(const Shape& shape, bool swept);

bool has_turned_shapes(const PoolBase& pool, std::optional<float> same_radius);

// How a query reads forms from a pool. Like a BodyReader, it is good only until the game is called.
struct FormReader {
  FormReader(const PoolBase& pool, std::optional<float> same_radius, bool swept);

  // The forms as this tick found them, for stray hits. It is not for newcomers.
  static FormReader at_start(const PoolBase& pool, std::optional<float> same_radius);
  // With the turns that drawing blends.
  static FormReader as_drawn(const PoolBase& pool, std::optional<float> same_radius);

  Form form(Slot slot) const;

  bool any;  // otherwise every form is the default, and the rest is null
  const float *rotation = nullptr, *capsule = nullptr, *beam = nullptr;
  const float *vx = nullptr, *vy = nullptr;
  const vec2* box = nullptr;
  const float* start_rotation = nullptr;  // if not null, all but the fresh have turned from there in this tick
  const Word* fresh = nullptr;
};

}  // namespace salvo
