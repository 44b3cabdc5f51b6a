// Where things are in the window, in view units.
#pragma once

#include <salvo/core/color.hpp>
#include <salvo/core/math.hpp>

namespace salvo::viewer {

inline constexpr Color ink = Color::rgb(0x181430), cream = Color::rgb(0xfff6e0), gold = Color::rgb(0xffd23f),
                       cyan = Color::rgb(0x52dcff), coral = Color::rgb(0xff9478), slate = Color::rgb(0x383a62);

struct Layout {
  static constexpr float sidebar_width = 290, strip_height = 124;

  Layout(vec2 view, float controls_height)
      : list{0, 0, sidebar_width, std::fmax(view.y - controls_height, 0.0F) + 1},
        viewport{sidebar_width, 0, std::fmax(view.x - sidebar_width, 1.0F), std::fmax(view.y - strip_height, 1.0F)},
        strip{sidebar_width, viewport.height, viewport.width, strip_height} {}

  Rect list, viewport, strip;
};

}  // namespace salvo::viewer
