#pragma once

#include <cstddef>
#include <utility>

namespace salvo {

// Zeroed bytes aligned to 64. Large blocks ask for huge pages, which makes scattered access much cheaper.
class Pages {
 public:
  Pages() = default;
  explicit Pages(std::size_t size);
  Pages(const Pages& other);
  Pages(Pages&& other) noexcept : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Pages& operator=(Pages other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Pages();

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace salvo
