#include "sim/patterns/assembler.hpp"

namespace salvo::pattern_engine {
namespace {

constexpr std::size_t deepest_nesting = 100;
constexpr std::size_t most_compiling = 8 * PatternFile::most_bytes;

}  // namespace

Assembler::Nested::Nested(Assembler& assembler) : assembler_(assembler), registers_(assembler.registers_) {
  assembler.count_work(32);
  if (++assembler.nesting_ > deepest_nesting) assembler.refuse("this is nested more than {} deep", deepest_nesting);
}

Assembler::Nested::~Nested() {
  --assembler_.nesting_;
  assembler_.registers_ = registers_;
}

void Assembler::count_work(std::size_t amount) {
  work_ += amount;
  if (work_ > most_compiling || program.code.size() >= most_instructions) {
    refuse("the patterns are too long, with each counted wherever it is used; the limit is {} instructions",
           most_instructions);
  }
}

std::uint32_t Assembler::emit(Instruction instruction) {
  count_work(1);
  if (const int operands = operands_of(instruction.op); operands >= 0)
    instruction.operands = static_cast<std::uint16_t>(operands);
  stack_ = stack_ - instruction.operands + (pushes(instruction.op) ? 1 : 0);
  if (stack_ > deepest_stack) refuse("this needs more than {} values at once", deepest_stack);
  instruction.line = line;
  program.code.push_back(instruction);
  if (instruction.op == Op::wait) after_last_wait_ = here();
  return here() - 1;
}

void Assembler::apply(Op op, double second_operand) {
  number(second_operand);
  emit(op);
}

std::uint16_t Assembler::take_register() {
  if (registers_ == most_registers)
    refuse("more than {} parameters, variables and loop counts are in use here", most_registers);
  return registers_++;
}

void Assembler::repeat(std::uint16_t counter, bool may_skip, FunctionRef<void()> body) {
  const Nested nested(*this);
  const std::uint32_t own_line = line;
  Instruction limit = program.code.back();
  if (limit.op == Op::number) {  // which needs no register
    program.code.pop_back();
    --stack_;
  } else {
    limit = {.op = Op::load, .index = take_register()};
    emit(Op::store, limit.index);
  }
  std::optional<std::uint32_t> skip;
  if (may_skip) {
    emit(limit);
    apply(Op::greater, 0);
    skip = emit(Op::jump_unless);
  }
  number(0);
  emit(Op::store, counter);
  const std::uint32_t top = here();
  body();
  line = own_line;
  emit(limit);
  emit({.op = Op::loop, .index = counter, .jump = top});
  if (skip) land(*skip);
}

}  // namespace salvo::pattern_engine
