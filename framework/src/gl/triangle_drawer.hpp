#pragma once

#include <map>

#include "gl/sprite_drawer.hpp"

namespace salvo::gl {

// Draws batches of triangles, in the region that the sprite drawer has begun, and with its blending.
class TriangleDrawer {
 public:
  TriangleDrawer(Api api, SpriteDrawer& sprites) : api_(api), sprites_(sprites) {}

  void draw(const Batch& batch, const SpriteDrawer::Textures& textures, bool overdraw);

 private:
  struct Variant {
    Program program;
    GLint first_word, transform, to_clip;
  };

  const Variant& variant(const Batch& batch, bool paged, bool overdraw);

  Api api_;
  SpriteDrawer& sprites_;
  std::map<unsigned, Variant> variants_;
};

}  // namespace salvo::gl
