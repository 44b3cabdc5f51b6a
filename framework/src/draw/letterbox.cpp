#include "draw/letterbox.hpp"

#include <algorithm>

namespace salvo {

Letterbox::Letterbox(vec2 view, PixelRect area) : pixels{area.x, area.y, 0, 0} {
  const float fit = std::min(static_cast<float>(area.width) / view.x, static_cast<float>(area.height) / view.y);
  const bool fits = view.x > 0 && view.y > 0 && fit > 0 && std::isfinite(fit);
  if (!fits) return;
  scale = fit;
  pixels.width = std::clamp(static_cast<int>(std::lround(view.x * scale)), 1, area.width);
  pixels.height = std::clamp(static_cast<int>(std::lround(view.y * scale)), 1, area.height);
  pixels.x += (area.width - pixels.width) / 2;
  pixels.y += (area.height - pixels.height) / 2;
}

}  // namespace salvo
