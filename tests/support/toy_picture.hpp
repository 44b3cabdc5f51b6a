#pragma once

#include <salvo/draw/canvas.hpp>

#include "support/toy.hpp"

namespace salvo::test {

inline constexpr Color toy_sky = Color::rgb(0x204060);

inline void draw(const Toy& toy, Canvas& c, const Toy::Settings& s) {
  c.rect(c.view(), toy_sky);
  if (!s.clip.empty()) c.pool(toy.drops);
  c.rect(Rect::around(toy.player, {20, 20}), white);
}

}  // namespace salvo::test
