// Games do not use this header; it is a part of PoolBase.
#pragma once

#include <array>
#include <salvo/detail/mask.hpp>

namespace salvo::detail {

// A log of the latest writes to a pool's positions and hit shapes. It tells a query whether an index that was built
// earlier in the tick still holds, and for which few entities it does not. It is not state, and a copy starts afresh.
class ShapeWrites {
 public:
  static constexpr std::uint64_t remembered = 64;

  ShapeWrites() noexcept;
  ShapeWrites(const ShapeWrites& /*other*/) noexcept : ShapeWrites() {}
  ShapeWrites& operator=(const ShapeWrites& /*other*/) noexcept;

  void wrote(Slot slot) { written_.add(slot); }
  void wrote_any() { written_.count += remembered + 1; }
  // The game was given a reference, and may write through it at any time in this tick.
  void lent(Slot slot) { lent_.add(slot); }
  void lent_all() { lent_.count += remembered + 1; }
  void begin_tick() { lent_.count = 0; }

  std::uint64_t identity() const { return identity_; }  // of no other log, ever
  std::uint64_t count() const { return written_.count; }
  // Whether it can name all the slots that may have changed since count() was `then`.
  bool known_since(std::uint64_t then) const { return count() - then <= remembered && lent_.count <= remembered; }
  template <class Visit>
  void for_each_since(std::uint64_t then, const Visit& visit) const {
    for (std::uint64_t i = then; i < written_.count; ++i) visit(written_.slots[i % remembered]);
    for (std::uint64_t i = 0; i < lent_.count; ++i) visit(lent_.slots[i % remembered]);
  }

 private:
  struct Ring {
    std::uint64_t count = 0;
    std::array<Slot, remembered> slots{};

    void add(Slot slot) { slots[count++ % remembered] = slot; }
  };

  std::uint64_t identity_;
  Ring written_, lent_;
};

}  // namespace salvo::detail
