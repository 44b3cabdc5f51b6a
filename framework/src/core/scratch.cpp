#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <salvo/detail/scratch.hpp>

namespace salvo::detail {
namespace {

constexpr std::size_t smallest_block = 256;
constexpr std::align_val_t block_alignment{64};

// A list of idle blocks for each power of two, linked through the blocks' own first bytes.
struct IdleBlocks {
  struct Link {
    Link* next;
  };
  std::array<Link*, 65> heads{};

  ~IdleBlocks() {
    for (Link*& head : heads) {
      while (head) ::operator delete(std::exchange(head, head->next), block_alignment);
    }
  }
};

thread_local IdleBlocks idle;

int size_class(std::size_t bytes) { return static_cast<int>(std::bit_width(std::max(bytes, smallest_block) - 1)); }

}  // namespace

void* borrow_block(std::size_t bytes) {
  const int size = size_class(bytes);
  IdleBlocks::Link*& head = idle.heads[size];
  return head ? std::exchange(head, head->next) : ::operator new(std::size_t{1} << size, block_alignment);
}

void return_block(void* block, std::size_t bytes) noexcept {
  IdleBlocks::Link*& head = idle.heads[size_class(bytes)];
  head = new (block) IdleBlocks::Link{head};
}

}  // namespace salvo::detail
