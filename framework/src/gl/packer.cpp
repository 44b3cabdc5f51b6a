#include "gl/packer.hpp"

namespace salvo::gl {

Packer::Place Packer::place(ivec2 size) {
  constexpr std::size_t most_open_pages = 4;  // trying every page would make packing quadratic
  stbrp_rect rect{.w = size.x, .h = size.y};
  for (int page = pages_ - static_cast<int>(open_.size()); Skyline & skyline : open_) {
    if (stbrp_pack_rects(&skyline.context, &rect, 1)) return {{rect.x, rect.y}, page};
    ++page;
  }
  if (open_.size() == most_open_pages) open_.pop_front();
  Skyline& fresh = open_.emplace_back();
  fresh.nodes.resize(page_size_.x);
  stbrp_init_target(&fresh.context, page_size_.x, page_size_.y, fresh.nodes.data(), page_size_.x);
  stbrp_pack_rects(&fresh.context, &rect, 1);
  return {{rect.x, rect.y}, pages_++};
}

}  // namespace salvo::gl
