#include <atomic>
#include <salvo/detail/shape_writes.hpp>

namespace salvo::detail {
namespace {

std::uint64_t new_log_identity() {
  static std::atomic<std::uint64_t> made = 0;
  return ++made;
}

}  // namespace

ShapeWrites::ShapeWrites() noexcept : identity_(new_log_identity()) {}

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): a new identity is always right
ShapeWrites& ShapeWrites::operator=(const ShapeWrites& /*other*/) noexcept {
  identity_ = new_log_identity();
  return *this;
}

}  // namespace salvo::detail
