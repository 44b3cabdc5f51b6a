#pragma once

#include "gl/table.hpp"
#include "gl/tiles/tile_drawer.hpp"

namespace salvo::gl {

// Composites a small picture whose pixels are known, and reads it back without waiting for the GPU. A driver can accept
// a compute shader, report no error, and still draw nonsense.
class DriverCheck {
 public:
  DriverCheck(TileDrawer& drawer, SpriteDrawer::Textures art);
  ~DriverCheck() { glDeleteSync(fence_); }
  DriverCheck(const DriverCheck&) = delete;
  DriverCheck& operator=(const DriverCheck&) = delete;

  bool passed() const;  // false until the picture is back; throws if it is wrong

 private:
  Target target_;
  Table records_{Api::opengl33, Table::Texel::one_word};
  Buffer pixels_;
  GLsync fence_ = nullptr;
};

}  // namespace salvo::gl
