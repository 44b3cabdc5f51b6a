#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace salvo {

namespace detail {
// Blocks are a power of two in size, aligned to 64 bytes, and kept for reuse when returned.
void* borrow_block(std::size_t bytes);
void return_block(void* block, std::size_t bytes) noexcept;
}  // namespace detail

// A temporary array whose memory is recycled, so that a steady tick or frame never allocates. It starts uninitialised.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Scratch {
 public:
  Scratch() = default;
  explicit Scratch(std::size_t size)
      : data_(size > 0 ? static_cast<T*>(detail::borrow_block(size * sizeof(T))) : nullptr), size_(size) {}
  explicit Scratch(std::span<const T> values) : Scratch(values.size()) {
    if (size_ > 0) std::memcpy(data_, values.data(), values.size_bytes());
  }
  Scratch(Scratch&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Scratch& operator=(Scratch&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Scratch() {
    if (data_) detail::return_block(data_, size_ * sizeof(T));
  }

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace salvo
