// What the rasteriser and the tile compositor both give to shaders/record.glsl.
#pragma once

#include <string>

#include "draw/draw_list.hpp"
#include "gl/objects.hpp"

namespace salvo::gl {

enum TextureUnit { pixel_unit, record_unit, cell_unit, large_shape_unit, first_array_unit };

void assign_texture_units(GLuint program);  // and leaves it in use
std::string record_source();                // the shader, after the constants that it shares with the canvas

// The calls set those of the program that is in use.
class RecordUniforms {
 public:
  RecordUniforms() = default;
  explicit RecordUniforms(GLuint program);

  void set(const Batch& batch, ivec2 atlas_size) const;
  void set_range(const Batch& batch, std::size_t first, std::size_t count) const;  // of its records

 private:
  GLint range_ = -1, transform_ = -1, to_uv_ = -1, common_words_ = -1;
};

}  // namespace salvo::gl
