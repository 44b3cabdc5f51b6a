#include <cstring>
#include <new>
#include <salvo/detail/pages.hpp>

#include "core/system.hpp"

namespace salvo {
namespace {

constexpr std::size_t huge_page = 2 << 20;

std::align_val_t alignment(std::size_t size) { return std::align_val_t{size >= huge_page ? huge_page : 64}; }

}  // namespace

Pages::Pages(std::size_t size) : data_(static_cast<std::byte*>(::operator new(size, alignment(size)))), size_(size) {
  if (size >= huge_page) prefer_huge_pages(data_, size);
  std::memset(data_, 0, size);
}

Pages::Pages(const Pages& other) : Pages(other.size_) {
  if (size_ > 0) std::memcpy(data_, other.data_, size_);
}

Pages::~Pages() { ::operator delete(data_, alignment(size_)); }

}  // namespace salvo
