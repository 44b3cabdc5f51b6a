// Runs code on a wave of actors at once: those that are at the same instruction. Each instruction is one loop over the
// wave, or is done once if its operands are the same for all. A wave splits where its actors part at a jump or a wait.
#pragma once

#include "sim/patterns/actors.hpp"
#include "sim/patterns/volley.hpp"

namespace salvo::pattern_engine {

inline constexpr std::size_t widest_wave = 256;

// A value for each actor of a wave, or one for all.
struct Operand {
  double* values;
  std::size_t mask;  // 0 for one value

  double operator[](std::size_t lane) const { return values[lane & mask]; }
};

// What is not a number is 0, and what is vast is cut down, so that all else can compute with it.
inline float tame(double value) {
  constexpr double most = 1e9;
  return static_cast<float>(std::abs(value) <= most ? value : value > 0 ? most : value < 0 ? -most : 0);
}
// The same direction, near enough to 0 for a float to hold it well.
inline float tame_angle(double angle) { return tame(std::abs(angle) <= 1024 ? angle : std::fmod(angle, 360)); }

class Machine {
 public:
  struct Context {
    std::uint32_t now = 0;
    vec2 target{0};
    double rank = 0;
  };

  Machine(Actors& actors, const Context& context, const Dice& dice);
  virtual ~Machine() = default;

  // Runs actors from one address until each waits or ends. It may reorder them. The address's high bits stay theirs.
  void run(std::span<const Instruction> code, std::uint32_t address, Wave wave);

 protected:
  // The instructions from Op::fire on. False for one that makes no sense to this owner.
  virtual bool carry_out(const Instruction& instruction, Wave wave, const Operand* operands) = 0;
  [[noreturn]] virtual void stop(const Instruction& at, std::string_view cause) = 0;

  // The actors whose bodies these move: themselves, or a thread's parent. Good until the next call.
  Wave owners(Wave wave);
  void count_work(const Instruction& at, std::uint64_t amount);

  Actors& actors_;
  const Context context_;
  const Dice dice_;
  bool has_threads_ = false;

 private:
  struct Branch {
    std::uint32_t address, first, size;
  };

  void run_branch(std::span<const Instruction> code, std::uint32_t program, Wave all, Branch branch);
  void push(const Instruction& instruction, Wave wave, Operand& result);
  void push_angles(Op op, Wave wave, double* results);
  void act(const Instruction& instruction, Wave wave, const Operand* operands);
  Wave wait(Wave wave, const Operand& ticks, std::uint32_t address);
  void change(const Instruction& instruction, Wave wave, const Operand& to, const Operand& ticks);

  Scratch<double> stack_values_;
  Scratch<Branch> branches_;
  std::array<Actor, widest_wave> owners_;
  std::uint64_t work_ = 0;
};

// Takes a rider off its parent, to fly on its own.
void release(Actors& actors, Actor actor);

}  // namespace salvo::pattern_engine
