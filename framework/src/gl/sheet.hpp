#pragma once

#include <salvo/draw/draw_list.hpp>
#include <vector>

#include "gl/objects.hpp"

namespace salvo::gl {

// One canvas's pages and cells on the GPU. The pages lie side by side in one texture, so a batch can mix them freely.
class Sheet {
 public:
  explicit Sheet(int largest_side) : largest_side_(largest_side) {}

  std::size_t update(const DrawList& list);  // returns the bytes uploaded

  GLuint pixels() const { return pixels_; }
  ivec2 size() const { return size_; }
  GLuint cells() const { return cell_texture_; }

 private:
  struct Place {
    ivec2 used{0};  // from the page's top left
    ivec2 room{0}, origin{0};
  };

  void lay_out(const DrawList& list);
  std::size_t upload_patches(const DrawList& list);
  std::size_t upload_cells(const DrawList& list);

  int largest_side_;
  Texture pixels_, cell_texture_;
  Buffer cell_buffer_;
  ivec2 size_{0};
  std::vector<Place> places_;
  std::uint64_t generation_ = 0;
  std::size_t patches_ = 0, cells_ = 0;  // uploaded so far
  std::size_t cell_capacity_ = 0;
};

}  // namespace salvo::gl
