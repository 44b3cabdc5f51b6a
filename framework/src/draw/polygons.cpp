// A canvas's polygons and arcs. One is filled up to half a pixel inside its edge, and a fringe of triangles then fades
// out to half a pixel outside it, which covers each pixel as a circle's or a rectangle's edge does.
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "draw/canvas_state.hpp"
#include "draw/shapes.hpp"
#include "draw/strip_writer.hpp"
#include "draw/triangulate.hpp"

namespace salvo {
namespace {

constexpr std::size_t most_polygon_points = 16384;
constexpr double most_arc_steps = 8192;
constexpr double arc_sag = 0.06;    // pixels between an arc and the middle of a chord
constexpr float longest_mitre = 4;  // of a sharp point, in multiples of how far its edges have moved

// A closed line, clockwise and without repeated points, that can be moved inwards or outwards.
class Contour {
 public:
  explicit Contour(std::span<const vec2> points) : corners_(points.size()) {
    vec2 arriving = points.front() - points.back();
    float before = length(arriving);
    arriving = unit(arriving);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const vec2 edge = points[i + 1 < points.size() ? i + 1 : 0] - points[i];
      const float after = length(edge);
      const vec2 leaving = after > 0 ? edge / after : arriving, middle = arriving + leaving;
      const float sum = std::max(length(middle), 1e-6F);
      corners_[i] = {points[i], vec2(-middle.y, middle.x) / sum, 2 / sum, std::min(before, after),
                     cross_product(arriving, leaving) >= -1e-6F};
      convex_ = convex_ && corners_[i].convex;
      area_ += cross_product(points[i] - points[0], edge) / 2;
      perimeter_ += after;
      arriving = leaving;
      before = after;
    }
  }

  bool shows() const { return area_ > 0 && std::isfinite(area_ + perimeter_); }
  bool convex() const { return convex_; }
  float area() const { return area_; }
  float perimeter() const { return perimeter_; }

  // Where a corner closes up, it goes as far as its edges do. Where it opens out, its point is kept short.
  Scratch<vec2> inset(float by) const {
    Scratch<vec2> moved(corners_.size());
    for (std::size_t i = 0; i < moved.size(); ++i) {
      const Corner& corner = corners_[i];
      const float most = std::max(longest_mitre * std::abs(by), corner.convex == (by > 0) ? corner.shorter_edge : 0);
      moved[i] = corner.point + corner.inward * std::clamp(by * corner.mitre, -most, most);
    }
    return moved;
  }

 private:
  struct Corner {
    vec2 point, inward;
    float mitre;  // how far it moves when its edges move by 1
    float shorter_edge;
    bool convex;
  };

  Scratch<Corner> corners_;
  bool convex_ = true;
  float area_ = 0, perimeter_ = 0;
};

// Triangles in one colour.
class ShapeWriter {
 public:
  ShapeWriter(PassBuilder& builder, Color color, bool additive, float depth)
      : writer_(builder.layer(), Batch::Content::plain_triangles, depth),
        color_(color),
        additive_(additive),
        pixel_(1 / builder.scale()) {}

  // Draws the fringe, and returns the points inside it. What is too thin for a whole fringe gets fainter.
  Scratch<vec2> add_edge(const Contour& contour) {
    const float inside = std::min(pixel_ / 2, contour.area() / contour.perimeter()), grown = pixel_ / 2 - inside;
    if (grown > 0) color_ = color_.faded(contour.area() / (contour.area() + grown * (contour.perimeter() + 4 * grown)));
    Scratch<vec2> inner = contour.inset(inside);
    add_band(contour.inset(inside - pixel_), 0, inner, 1);
    return inner;
  }

  void add_rim(const Contour& contour, float thickness) {
    const float solid = std::max(thickness - pixel_, 0.0F), start = (thickness - solid) / 2;
    if (thickness < pixel_) color_ = color_.faded(thickness / pixel_);
    const Scratch<vec2> outer = contour.inset(start), inner = contour.inset(start + solid);
    add_band(contour.inset(start - pixel_), 0, outer, 1);
    if (solid > 0) add_band(outer, 1, inner, 1);
    add_band(inner, 1, contour.inset(start + solid + pixel_), 0);
  }

  // Fills by joining the first point to the last, the second to the last but one, and so on.
  void add_zigzag(const Scratch<vec2>& points) {
    writer_.add(vertex(points[0]));
    for (std::size_t i = 0; i < points.size(); ++i)
      writer_.add(vertex(points[i % 2 ? points.size() - 1 - i / 2 : i / 2]));
    writer_.add(vertex(points[points.size() / 2]));
  }

  // Fills by joining the last point to all the others.
  void add_fan(const Scratch<vec2>& points) {
    const StripVertex hub = vertex(points[points.size() - 1]);
    writer_.add(vertex(points[0]));
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      writer_.add(vertex(points[i]));
      writer_.add(hub);
    }
    writer_.add(hub);
  }

  void add_triangle(vec2 a, vec2 b, vec2 c) { writer_.add_triangle(vertex(a), vertex(b), vertex(c)); }
  void finish() { writer_.finish(); }

 private:
  StripVertex vertex(vec2 point, int opacity = 1) const {
    return solid_vertex(point, opacity > 0 ? color_ : transparent, additive_);
  }

  void add_band(const Scratch<vec2>& outer, int outer_opacity, const Scratch<vec2>& inner, int inner_opacity) {
    writer_.add(vertex(outer[0], outer_opacity));
    for (std::size_t i = 0; i < outer.size(); ++i) {
      writer_.add(vertex(outer[i], outer_opacity));
      writer_.add(vertex(inner[i], inner_opacity));
    }
    writer_.add(vertex(outer[0], outer_opacity));
    writer_.add_end(vertex(inner[0], inner_opacity));
  }

  StripWriter writer_;
  Color color_;
  bool additive_;
  float pixel_;
};

Scratch<vec2> clockwise_without_repeats(std::span<const vec2> points) {
  Scratch<vec2> kept(points);
  std::size_t count = std::unique(kept.begin(), kept.end()) - kept.begin();
  if (count > 1 && kept[count - 1] == kept[0]) --count;
  kept.shrink(count);
  float area = 0;
  for (std::size_t i = 2; i < count; ++i) area += cross_product(kept[i - 1] - kept[0], kept[i] - kept[0]);
  if (area < 0) std::ranges::reverse(kept);
  return kept;
}

// The outer edge clockwise, and then the inner one back, or the centre if `inner` is 0. Angles are radians.
Scratch<vec2> arc_points(vec2 center, double outer, double inner, double start, double sweep, double scale) {
  const double wanted = std::ceil(sweep * std::sqrt(std::max(outer * scale, 1.0) / (8 * arc_sag)));
  const auto steps = static_cast<std::size_t>(std::clamp(wanted, 1.0, most_arc_steps));
  const double step = sweep / static_cast<double>(steps);
  const double bulge = 1 + step * step / 12;  // so that the chords are as much outside the arc as inside it
  const glm::dvec2 turn(std::cos(step), std::sin(step));
  glm::dvec2 heading = glm::dvec2(std::cos(start), std::sin(start)) * bulge;
  Scratch<vec2> points(inner > 0 ? 2 * steps + 2 : steps + 2);
  points[steps + 1] = center;
  for (std::size_t i = 0; i <= steps; ++i) {
    points[i] = glm::dvec2(center) + heading * outer;
    if (inner > 0) points[points.size() - 1 - i] = glm::dvec2(center) + heading * inner;
    heading = {heading.x * turn.x - heading.y * turn.y, heading.x * turn.y + heading.y * turn.x};
  }
  return points;
}

}  // namespace

void Canvas::polygon(std::span<const vec2> points, Color color, const ShapeStyle& style) {
  PassBuilder& builder = state_->drawing();
  if (points.size() > most_polygon_points)
    fail("a polygon can have {} points, not {}", most_polygon_points, points.size());
  if (!sees_any_of(builder, points, 0)) return;
  const Scratch<vec2> ordered = clockwise_without_repeats(points);
  const Contour contour({ordered.data(), ordered.size()});
  if (!contour.shows()) return;

  ShapeWriter writer(builder, color, style.additive, points[0].y);
  if (style.outline > 0 && style.outline < 2 * contour.area() / contour.perimeter()) {
    writer.add_rim(contour, style.outline);
  } else if (const Scratch<vec2> inner = writer.add_edge(contour); contour.convex()) {
    writer.add_zigzag(inner);
  } else {
    triangulate({inner.data(), inner.size()}, [&](vec2 a, vec2 b, vec2 c) { writer.add_triangle(a, b, c); });
  }
  writer.finish();
}

void Canvas::arc(vec2 center, float radius, float start, float sweep, Color color, const ShapeStyle& style) {
  PassBuilder& builder = state_->drawing();
  if (std::abs(sweep) >= 360) return circle(center, radius, color, style);
  if (!has_area({radius, std::abs(sweep)}) || !std::isfinite(start)) return;
  if (!sees_any_of(builder, std::array{center}, radius)) return;
  const float inner = style.outline > 0 ? std::max(radius - style.outline, 0.0F) : 0;
  const Scratch<vec2> points =
      arc_points(builder.snapped(center), radius, inner, glm::radians(double{start} + std::min(sweep, 0.0F)),
                 glm::radians(double{std::abs(sweep)}), builder.scale());
  const Contour contour({points.data(), points.size()});
  if (!contour.shows()) return;

  ShapeWriter writer(builder, color, style.additive, center.y);
  if (const Scratch<vec2> inside = writer.add_edge(contour); inner > 0) {
    writer.add_zigzag(inside);
  } else {
    writer.add_fan(inside);
  }
  writer.finish();
}

}  // namespace salvo
