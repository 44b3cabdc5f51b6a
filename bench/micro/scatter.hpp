#pragma once

#include <salvo/core/random.hpp>
#include <vector>

namespace micro {

// Points in a square. When clustered, four in five lie in 12 discs that together cover a twentieth of it.
inline std::vector<salvo::vec2> scatter(std::size_t count, float side, bool clustered, salvo::Random& random) {
  const float radius = side * 0.0364F;
  salvo::Random layout(5);
  std::vector<salvo::vec2> centers(12);
  for (salvo::vec2& center : centers) center = layout.point(salvo::Rect{0, 0, side, side}.grown(-radius));
  std::vector<salvo::vec2> points(count);
  for (salvo::vec2& point : points) {
    point = random.point({0, 0, side, side});
    if (!clustered || random.chance(0.2F)) continue;
    const salvo::vec2 way = salvo::direction(random.uniform(0, 360));
    const float distance = radius * std::sqrt(random.uniform());
    point = centers[random.whole(0, 11)] + way * distance;
  }
  return points;
}

}  // namespace micro
