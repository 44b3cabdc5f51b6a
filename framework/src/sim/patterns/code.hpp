// The code that TOML, BulletML and Patterns are all compiled to. It is for a stack machine, whose stack is empty at
// every jump and wait. Saved runs hold it, so the numbers of its enums and the layout of an Instruction never change.
#pragma once

#include <cstdint>
#include <salvo/sim/pattern_file.hpp>
#include <string>
#include <vector>

namespace salvo::pattern_engine {

inline constexpr std::size_t most_instructions = std::size_t{1} << 18;  // in one file
inline constexpr std::size_t most_registers = 64;
inline constexpr std::size_t deepest_stack = 96;

// What an actor's motion is made of. Each can be eased to a new value, or change at a steady rate.
// A free body's velocity is speed * direction + drift. A rider lies offset * direction + drift from its parent.
enum Channel : std::uint8_t { direction, speed, drift_x, drift_y, offset, channel_count };

// Numbers that act in every tick, and are off at 0. The first are the channels' rates, in their units a tick.
enum Setting : std::uint8_t { homing = channel_count, bounces, open_bottom, setting_count };

enum class Op : std::uint8_t {
  // These push a value.
  number,    // `value`
  load,      // the register `index`
  rank,      //
  random,    // from 0 to 1
  clock,     // in ticks
  channel,   // the channel `index`
  aim,       // the angle towards the target
  course,    // the angle of the velocity
  position,  // along the axis `index`
  target,    // likewise

  // These replace the top value.
  negate,
  abs,
  sqrt,
  floor,
  sin,
  cos,
  short_turn,         // the same angle, from -180 to 180
  bulletml_truncate,  // as x86 converts to int
  bulletml_circle,    // the same angle, from 0 to 360
  bulletml_turn,      // the angle or one a full turn nearer to 0, whichever is smaller; a tie takes the other

  // These replace the top two.
  add,
  subtract,
  multiply,
  divide,
  remainder,  // has the sign of the divisor
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  min,
  max,
  finite_or,  // the first if it is finite, else the second

  // These take `operands` values, and push none.
  store,        // (value) into the register `index`
  jump,         // to `jump`
  jump_unless,  // (test)
  loop,         // (limit) adds 1 to the register `index`, and jumps while that is below the limit
  wait,         // (ticks), less the time by which the actor is late
  yield,        // goes on in the next tick, and is then a tick late
  end,
  change,  // (value, ticks) of the channel `index`, with the Ease `mode`; at once for 0 ticks
  set,     // (value) of the Setting `index`
  release,
  vanish,

  // These are carried out by the machine's owner.
  fire,        // (the FireOperands, then arguments) of the type `index` in the Spread `mode`, which run from `jump`
  become,      // the type `index`
  sound,       // number `index`
  redirect,    // (speed, turn) rewrites the velocity; `mode` says whether it aims
  set_column,  // (value) Acceleration for `index` 0, else Curve
};

// How many values an operation takes, or -1 if its instruction says.
constexpr int operands_of(Op op) {
  if (op < Op::negate) return 0;
  if (op < Op::add) return 1;
  if (op < Op::store) return 2;
  switch (op) {
    case Op::store:
    case Op::jump_unless:
    case Op::loop:
    case Op::wait:
    case Op::set:
    case Op::set_column: return 1;
    case Op::change:
    case Op::redirect: return 2;
    case Op::fire: return -1;
    default: return 0;
  }
}
constexpr bool pushes(Op op) { return op < Op::store; }

// A single shot has only the first two.
namespace fire_operand {
enum : std::uint8_t { angle, speed, last_speed, count, arc, layers, offset, at_x, at_y, life, all };
inline constexpr std::uint8_t of_single_shot = 2;
}  // namespace fire_operand

namespace fire_flag {
enum : std::uint16_t {
  single_shot = 1,
  scripted = 2,      // each runs from `jump`, with the arguments in its first registers
  numbered = 4,      // before those comes its index in the volley
  starts_later = 8,  // in the next tick, and not as soon as it is fired
  rides = 16,
  emitter = 32,   // it is unseen, and has no type
  may_emit = 64,  // its steps, or those of what it fires, have an emitter
};
}  // namespace fire_flag

struct Instruction {
  Op op = Op::end;
  std::uint8_t mode = 0;
  std::uint16_t index = 0;
  std::uint16_t operands = 0;
  std::uint16_t flags = 0;
  std::uint32_t jump = 0;
  std::uint32_t line = 0;
  double value = 0;
};
static_assert(sizeof(Instruction) == 24, "padding would get into the hash");

struct Parameter {
  std::string name;
  double value = 0;  // its default
};

// How a pattern starts. Its parameters are in its first registers.
struct Entry {
  std::vector<std::uint32_t> threads;  // where its code starts; several run side by side on one emitter
  std::vector<Parameter> parameters;
};

}  // namespace salvo::pattern_engine

namespace salvo::detail {

struct PatternProgram {
  std::string file;
  bool is_bulletml = false;
  std::vector<pattern_engine::Instruction> code;
  std::vector<std::string> names;
  std::vector<pattern_engine::Entry> entries;  // for each name
  std::vector<BulletType> types;
  std::vector<std::string> sounds;
  std::uint64_t key = 0;  // a hash of all that decides how it runs
};

}  // namespace salvo::detail
