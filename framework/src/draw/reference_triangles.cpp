// What shaders/triangle.vert and triangle.frag should draw.
#include <array>
#include <cstring>

#include "draw/reference_pixels.hpp"
#include "draw/strip_vertex.hpp"

namespace salvo::plain {
namespace {

constexpr double vertex_steps = 256;  // in a pixel, as drivers round positions

struct Fragment {
  vec4 color{0};
  vec2 place{0};  // as in shaders/triangle.vert
  float width = 0;
};

float smooth_step(float share) {
  const float kept = std::clamp(share, 0.0F, 1.0F);
  return kept * kept * (3 - 2 * kept);
}

class Triangle {
 public:
  Triangle(const std::array<StripVertex, 3>& vertices, bool textured, const Transform& transform)
      : vertices_(vertices), textured_(textured) {
    for (std::size_t i = 0; i < 3; ++i)
      pixels_[i] = glm::round(glm::dvec2(transform(vertices[i].position)) * vertex_steps) / vertex_steps;
    area_ = side(0, pixels_[0]);
  }

  bool shows() const { return area_ != 0 && std::isfinite(area_); }
  glm::dvec2 min() const { return glm::min(glm::min(pixels_[0], pixels_[1]), pixels_[2]); }
  glm::dvec2 max() const { return glm::max(glm::max(pixels_[0], pixels_[1]), pixels_[2]); }

  // A centre exactly on an edge belongs to the triangle on its right, or else above, as in an OpenGL target.
  bool holds(glm::dvec2 center) const {
    const glm::dvec2 probe = center + glm::dvec2(1e-6, -1e-10);
    return side(0, probe) / area_ > 0 && side(1, probe) / area_ > 0 && side(2, probe) / area_ > 0;
  }

  Fragment at(glm::dvec2 point) const {
    Fragment sum;
    for (std::size_t i = 0; i < 3; ++i) {
      const StripVertex& vertex = vertices_[i];
      const auto weight = static_cast<float>(side(i, point) / area_);
      sum.color += premultiplied(vertex.color) * weight;
      sum.place += vec2(vertex.along * (textured_ ? 1 : vertex.width), vertex.across * vertex.width) * weight;
      sum.width += vertex.width * weight;
    }
    return sum;
  }

 private:
  // Twice the area between the point and the edge that faces a corner.
  double side(std::size_t corner, glm::dvec2 point) const {
    const glm::dvec2 a = pixels_[(corner + 1) % 3] - point, b = pixels_[(corner + 2) % 3] - point;
    return a.x * b.y - a.y * b.x;
  }

  std::array<StripVertex, 3> vertices_;
  bool textured_;
  std::array<glm::dvec2, 3> pixels_{};
  double area_;
};

vec4 shade_plain(const Fragment& fragment, std::uint32_t look) {
  constexpr std::uint32_t whole = (1U << StripVertex::fraction_bits) - 1;
  const float softness = static_cast<float>(look & whole) / whole, distance = length(fragment.place);
  const float core = static_cast<float>(look >> StripVertex::fraction_bits & whole) / whole *
                     smooth_step((StripVertex::core_edge - distance / fragment.width) / StripVertex::core_fade);
  return glm::mix(fragment.color, vec4(fragment.color.a), core) *
         smooth_step((fragment.width - distance) / std::max(softness * fragment.width, StripVertex::least_fade));
}

vec4 shade_textured(const Triangle& triangle, glm::dvec2 point, std::uint32_t look, Filter filter,
                    const DrawList& list) {
  const Cell& cell = list.cells[look & Record::cell_mask];
  const auto in_frame = [&](glm::dvec2 offset) {
    const Fragment fragment = triangle.at(point + offset);
    return vec2(fragment.place.x, 0.5F + fragment.place.y / (2 * fragment.width - 1));
  };
  vec2 uv = in_frame({0, 0});
  const vec2 per_pixel = (glm::abs(in_frame({1, 0}) - uv) + glm::abs(in_frame({0, 1}) - uv)) / cell.size * cell.texels;
  if (look & StripVertex::repeats) uv.x -= std::floor(uv.x);
  const vec2 texel = cell.texel + Rect{0, 0, 1, 1}.clamp((uv - cell.offset) / cell.size) * cell.texels;
  const Fragment fragment = triangle.at(point);
  return filtered(texel, filter, per_pixel, [&](ivec2 at) { return texel_at(*list.bitmaps[cell.bitmap], at); }) *
         fragment.color * std::clamp(fragment.width - std::abs(fragment.place.y), 0.0F, 1.0F);
}

}  // namespace

void draw_triangles(Image& image, ivec2 min, ivec2 max, const Batch& batch, const Transform& transform,
                    const DrawList& list) {
  const bool textured = batch.content == Batch::Content::textured_triangles;
  for (std::size_t first = 0; first + 2 < batch.count; ++first) {
    std::array<StripVertex, 3> vertices;
    std::memcpy(static_cast<void*>(&vertices), batch.block.words + batch.first + first * vertex_words, sizeof vertices);
    const Triangle triangle(vertices, textured, transform);
    if (!triangle.shows()) continue;
    const ivec2 from = glm::clamp(glm::floor(triangle.min()), glm::dvec2(min), glm::dvec2(max));
    const ivec2 to = glm::clamp(glm::ceil(triangle.max()), glm::dvec2(min), glm::dvec2(max));
    const std::uint32_t look = vertices[2].look;
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < to.x; ++x) {
        const glm::dvec2 center(x + 0.5, y + 0.5);
        if (!triangle.holds(center)) continue;
        const vec4 source = textured ? shade_textured(triangle, center, look, batch.state.filter, list)
                                     : shade_plain(triangle.at(center), look);
        blend_pixel(image.at(x, y), source, (look & StripVertex::additive) != 0, batch.state.blending);
      }
    }
  }
}

}  // namespace salvo::plain
