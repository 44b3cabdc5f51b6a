#include "report/thumbnail.hpp"

#include <algorithm>
#include <glm/vec3.hpp>

namespace salvo::bench {

Image thumbnail(const Image& picture) {
  constexpr int longest_side = 640;
  const int factor =
      std::min({(std::max(picture.width, picture.height) - 1) / longest_side + 1, picture.width, picture.height});
  Image small(picture.width / factor, picture.height / factor);
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      glm::ivec3 sum(0);
      for (int index = 0; index < factor * factor; ++index) {
        const Color pixel = picture.at(x * factor + index % factor, y * factor + index / factor);
        sum += glm::ivec3(pixel.r, pixel.g, pixel.b);
      }
      const glm::vec<3, std::uint8_t> mean(sum / (factor * factor));
      small.at(x, y) = {mean.r, mean.g, mean.b};
    }
  }
  return small;
}

}  // namespace salvo::bench
