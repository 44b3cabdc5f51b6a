#include "snake/picture.hpp"

#include <algorithm>
#include <salvo/draw/canvas.hpp>

#include "snake/rules.hpp"

namespace snake {
namespace {

using salvo::Canvas;
using salvo::Color;
using salvo::vec2;

constexpr Color ink = Color::rgb(0x181430);

vec2 center_of(ivec2 cell) { return (vec2(cell) + 0.5F) * cell_size; }

// The point that lies `along` cells behind the head's cell, following the body.
vec2 point_on(const Snake& snake, float along) {
  const auto cell = [&](std::size_t i) { return center_of(i < snake.body.size() ? snake.body[i] : snake.trail); };
  const auto ahead = static_cast<std::size_t>(along);
  return cell(ahead) + (cell(ahead + 1) - cell(ahead)) * (along - static_cast<float>(ahead));
}

void draw_garden(Canvas& c) {
  c.background("garden/lawn");
  for (const bool right : {false, true}) {
    for (const bool low : {false, true}) {
      const float size = std::min(1.0F, c.view().height / 600) * (right == low ? 1 : 0.7F);
      c.sprite("garden/ferns", c.view().size() * vec2(right, low), {.scale = size, .flip_x = right, .flip_y = low});
    }
  }
  c.rect(c.view(), Color::rgb(0x24b8a6), {.outline = 2});
}

void draw_plain_body(Canvas& c, const Snake& snake) {
  for (std::size_t i = 1; i < snake.body.size(); ++i) c.sprite("garden/segment", center_of(snake.body[i]));
}

// Two beads to a cell. `lag` is how much of its last step the snake has yet to glide, from 1 down to 0.
void draw_gliding_body(Canvas& c, const Snake& snake, float lag) {
  const int beads = 2 * (static_cast<int>(snake.body.size()) - 1);
  const float swallowed = snake.ate_at ? static_cast<float>(c.now() - *snake.ate_at) / 3 : -9;  // cells from the head
  for (int bead = beads; bead > 0; --bead) {
    const float along = static_cast<float>(bead) / 2;
    const float taper = std::min(1.0F, 0.62F + 0.1F * static_cast<float>(beads - bead));
    const float bulge = 1 + 0.3F * std::max(0.0F, 1 - std::abs(along - swallowed) / 1.5F);
    const vec2 position = point_on(snake, along + lag);
    c.layer(1);
    c.sprite("garden/shadow", position + vec2(0, 4), {.scale = taper * bulge});
    c.layer(2);
    c.sprite(bead % 4 == 3 ? "garden/band" : "garden/segment", position, {.scale = taper * bulge});
  }
}

void draw_head(Canvas& c, const Snake& snake, float lag, bool crashed) {
  const vec2 head = point_on(snake, lag);
  const float facing = salvo::angle_of(head - point_on(snake, lag + 0.6F));
  const bool hungry = snake.food && salvo::length(center_of(*snake.food) - head) < 2.5F * cell_size;
  c.sprite(crashed ? "garden/dazed" : hungry ? "garden/gape" : "garden/head", head, {.rotation = facing});
}

void draw_score(Canvas& c, const Snake& snake, std::int64_t score) {
  // It fades when the snake or its food is beneath it.
  const vec2 corner{c.view().width, 0};
  const auto beneath = [&](ivec2 cell) { return salvo::length(center_of(cell) - corner) < 7 * cell_size; };
  const float opacity = beneath(snake.body.front()) || (snake.food && beneath(*snake.food)) ? 0.3F : 1;
  c.rect({corner.x - 104, 10, 94, 36}, ink.faded(0.7F * opacity), {.radius = 18});
  c.text({corner.x - 57, 28},
         {.size = 24, .color = Color::rgb(0xfff6e0).faded(opacity), .align = salvo::align::center, .bold = true}, "{}",
         score);
}

}  // namespace

void draw(const Snake& snake, Canvas& c, const Settings& s, const salvo::Session& session) {
  const bool over = session.phase() == salvo::Phase::over;
  const float waited = static_cast<float>(snake.waited) + c.alpha() * Snake::tick_time;
  const float lag = s.smooth && !over ? std::max(0.0F, 1 - waited / static_cast<float>(snake.step_time(s))) : 0;

  draw_garden(c);
  if (snake.food) c.sprite("garden/apple", center_of(*snake.food));
  if (s.smooth) {
    draw_gliding_body(c, snake, lag);
  } else {
    draw_plain_body(c, snake);
  }
  draw_head(c, snake, lag, over && snake.food);
  if (snake.ate_at && s.smooth && !c.finished("garden/crumbs", *snake.ate_at)) {
    c.sprite("garden/crumbs", center_of(snake.meal), {.started = *snake.ate_at});
  }
  c.hud();
  if (session.phase() != salvo::Phase::title) draw_score(c, snake, session.score());
  if (!snake.food) {
    const float size = std::min(c.view().width, c.view().height) / 18;
    c.text({c.view().center().x, size / 4}, c.messages()("won"),
           {.size = size, .align = salvo::align::top, .bold = true, .outline = size / 10, .outline_color = ink});
  }
}

salvo::Playable playable() { return salvo::playable<Snake>(rules()); }

}  // namespace snake
