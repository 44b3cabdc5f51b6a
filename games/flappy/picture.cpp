#include "flappy/picture.hpp"

#include <algorithm>
#include <cmath>
#include <salvo/draw/canvas.hpp>

#include "flappy/rules.hpp"

namespace flappy {
namespace {

using salvo::Canvas;
using salvo::Color;
using salvo::vec2;

constexpr Color ink = Color::rgb(0x181430);
constexpr std::array<std::string_view, 4> medal_clips{"sprites/bronze", "sprites/silver", "sprites/gold",
                                                      "sprites/platinum"};

// A strip of scenery that repeats across the field. `share` is its speed, as a part of the pipes'.
void draw_strip(Canvas& c, std::string_view clip, float top, double distance, double share) {
  const auto scrolled = static_cast<float>(std::fmod(distance * share, field.x));
  c.background(clip, {.offset = {-scrolled, top}, .repeat_y = false});
}

void draw_scenery(Canvas& c, double distance) {
  const vec2 sky = vec2(field.x, ground) / c.size("scenery/sky");
  c.sprite("scenery/sky", {0, 0}, {.scale = sky});
  c.sprite("scenery/sun", {385, 110});
  draw_strip(c, "scenery/clouds", 30, distance, 0.04);
  draw_strip(c, "scenery/mountains", ground - 250, distance, 0.1);
  draw_strip(c, "scenery/forest", ground - 150, distance, 0.25);
  draw_strip(c, "scenery/hedge", ground - 58, distance, 0.55);
}

void draw_pipes(Canvas& c, const Pipes& pair, float lag) {
  const float x = pair.x + pipe_width / 2 + lag;
  const float piece = c.size("sprites/pipe").y;
  c.sprite("sprites/pipe", {x, -16}, {.scale = {1, pair.top / piece}});
  c.sprite("sprites/pipe", {x, pair.bottom + 16}, {.scale = {1, (ground - pair.bottom) / piece}});
  c.sprite("sprites/mouth", {x, pair.top}, {.flip_y = true});
  c.sprite("sprites/mouth", {x, pair.bottom});
}

void draw_bird(Canvas& c, const Bird& bird, const Settings& s, bool crashed) {
  const vec2 center = vec2(bird_x, c.blend(bird.y)) + bird_size / 2.0F;
  const float tilt = s.lively ? std::clamp(bird.vy / 10, -22.0F, 65.0F) : 0;
  if (!bird.puff.clip.empty() && !c.finished(bird.puff)) c.sprite(bird.puff, center + vec2(-18, 12));
  c.sprite("sprites/bird", center, {.rotation = tilt});
  if (crashed) c.sprite("sprites/dazed", center, {.rotation = tilt});
}

void draw_score(Canvas& c, const Flappy& game, std::int64_t score) {
  const bool fresh = score > 0 && c.now() - game.scored_at < 8;
  const salvo::TextStyle digits{.size = fresh ? 62.0F : 54.0F,
                                .color = Color::rgb(fresh ? 0xffd23f : 0xfff6e0),
                                .align = salvo::align::center,
                                .bold = true,
                                .outline = 4,
                                .outline_color = ink};
  c.text({field.x / 2, 58}, digits, "{}", score);
}

void draw_medals(Canvas& c, const Settings& s, std::int64_t score) {
  for (std::size_t i = 0; i < s.medals.size(); ++i) {
    if (score >= s.medals[i]) c.sprite(medal_clips[i], {28 + 38 * static_cast<float>(i), 25});
  }
}

}  // namespace

void draw(const Flappy& game, Canvas& c, const Settings& s, const salvo::Session& session) {
  const double distance = c.blend(game.distance);
  draw_scenery(c, s.lively ? distance : 0);
  for (const Pipes& pair : game.pipes) draw_pipes(c, pair, static_cast<float>(game.distance.get() - distance));
  draw_strip(c, "scenery/earth", ground, distance, 1);
  if (session.phase() == salvo::Phase::title) return;

  draw_bird(c, game.bird, s, session.phase() == salvo::Phase::over);
  c.hud();
  draw_medals(c, s, session.score());
  if (session.phase() == salvo::Phase::playing) draw_score(c, game, session.score());
}

salvo::Playable playable() { return salvo::playable<Flappy>(rules()); }

}  // namespace flappy
