// How Horde looks.
#include "horde/picture.hpp"

#include <salvo/draw/canvas.hpp>

#include "horde/horde.hpp"

namespace horde {

using namespace salvo;

namespace {

constexpr Color ink = Color::rgb(0x181430), slate = Color::rgb(0x383a62), cream = Color::rgb(0xfff6e0),
                gold = Color::rgb(0xffd23f), pink = Color::rgb(0xff52b0), green = Color::rgb(0x5fcb52);

TextStyle label(float size, vec2 align, Color color = cream) {
  return {.size = size, .color = color, .align = align, .bold = true, .outline = size / 10, .outline_color = ink};
}

std::string key(const char* prefix, Upgrade upgrade) { return std::string(prefix).append(upgrade_names[upgrade]); }

// One ornament in each cell of a grid. The cell's number decides its look and place.
void draw_ground(Canvas& c, const Settings& s) {
  constexpr std::array<std::string_view, 3> ornaments{"scenery/tombstone", "scenery/toadstools", "scenery/stump"};
  constexpr float cell = 260;
  if (s.zoom < 0.5F) return c.background("ground", {.scale = 1 / s.zoom, .tint = Color::rgb(0x8080a0)});
  c.background("ground");
  const Rect seen = c.visible().grown(cell);
  for (auto row = static_cast<int>(seen.y / cell); row < static_cast<int>(seen.max().y / cell); ++row) {
    for (auto column = static_cast<int>(seen.x / cell); column < static_cast<int>(seen.max().x / cell); ++column) {
      Random random(static_cast<std::uint64_t>(column), static_cast<std::uint64_t>(row));
      const vec2 position = vec2(column, row) * cell + random.point({0, 0, cell, cell});
      c.sprite(ornaments[random.next() % ornaments.size()], position);
    }
  }
}

void draw_player(const Player& player, vec2 center, Canvas& c, const Settings& s) {
  const bool stung = c.now() < player.shielded_until && c.now() / 4 % 2 == 0;
  const float scale = std::max(1.0F, 0.9F / s.zoom);  // she stays large enough to find
  c.sprite(player.animation, center,
           {.scale = scale, .flip_x = player.faces_left, .tint = stung ? Color::rgb(0xff5060) : white});
  if (s.player.invulnerable) return;
  const Rect bar = Rect::around(center + vec2(0, 27), {36, 4});
  c.rect(bar.grown(1), ink);
  c.bar(bar, player.health / player.full_health(s), pink, slate);
}

void draw_world(const Horde& game, Canvas& c, const Settings& s) {
  const vec2 hero = c.blend(game.player.corner) + Player::size / 2.0F;
  c.camera({.center = sight(hero, s).center(), .zoom = s.zoom});
  draw_ground(c, s);
  c.pool(game.gems);
  c.layer(1, {.y_sort = true});
  c.pool(game.enemies);
  c.layer(2);
  for (std::size_t kind = 0; kind < s.enemies.kinds.size(); ++kind) {
    const HealthBar bar = s.enemies.kinds[kind].health_bar;
    if (bar != HealthBar::never)
      c.health_bars(game.enemies.of_kind(kind), {.only_damaged = bar == HealthBar::once_hurt});
  }
  c.pool(game.hearts);
  c.pool(game.effects);
  if (c.now() < game.casting.nova_until) {
    const float left = static_cast<float>(game.casting.nova_until - c.now()) / Horde::nova_ticks;
    const float radius = game.player.nova_radius(s) * (1 - left * left * left);
    c.sprite("scenery/nova", hero, {.scale = radius / 62, .tint = white.faded(2 * left)});
  }
  c.pool(game.orbiters);
  c.pool(game.shots);
  draw_player(game.player, hero, c, s);
}

void draw_card(const Horde& game, int index, Canvas& c, const Settings& s) {
  const Upgrade upgrade = game.offer.cards[index];
  const bool selected = index == game.offer.selected;
  const Rect area = game.offer.card_area(index, c.view()).grown(selected ? 6 : 0);
  const vec2 middle = area.center();
  c.rect(area, selected ? slate : ink, {.radius = 14});
  c.rect(area, selected ? gold : slate, {.outline = 3, .radius = 14});
  c.circle(middle - vec2(0, 62), 44, selected ? ink : slate);
  c.sprite(key("icons/", upgrade), middle - vec2(0, 62), {.scale = 2});
  c.text(middle + vec2(0, 6), c.messages()(key("name.", upgrade)), label(21, align::center, selected ? gold : cream));
  c.text(middle + vec2(0, 28), c.messages()(key("about.", upgrade)),
         {.size = 15, .color = cream, .align = align::top, .wrap = 176});

  const int rank = game.player.ranks[upgrade], pips = std::min(s.player.top_rank, 8);
  if (rank == 0) return c.text(middle + vec2(0, 102), c.messages()("new"), label(16, align::center, green));
  for (int pip = 0; pip < pips; ++pip) {
    const Color color = pip < rank ? gold : (pip == rank ? green : cream.faded(0.2F));
    c.circle(middle + vec2(9 * (2 * pip + 1 - pips), 102), 5, color);
  }
}

void draw_offer(const Horde& game, Canvas& c, const Settings& s) {
  const vec2 middle = c.view().center();
  c.rect(c.view(), ink.faded(0.65F));
  c.text(middle - vec2(0, 165), c.messages()("level_up"), label(40, align::center, gold));
  for (int index = 0; index < std::ssize(game.offer.cards); ++index) draw_card(game, index, c, s);
  c.text(middle + vec2(0, 180), c.messages()("choose"), label(16, align::center));
}

void draw_progress(const Player& player, Canvas& c, const Settings& s) {
  const float earned = static_cast<float>(player.experience) / static_cast<float>(player.experience_needed(s));
  c.bar({0, 0, c.view().width, 8}, earned, green, ink);
  c.text({12, 42}, c.messages()("level", player.level), label(15, align::top_left, green));
  vec2 place{26, c.view().height - 26};
  for (std::size_t i = 0; i < player.ranks.size(); ++i) {
    if (player.ranks[i] == 0) continue;
    c.rect(Rect::around(place, {36, 36}), ink.faded(0.85F), {.radius = 8});
    c.sprite(key("icons/", static_cast<Upgrade>(i)), place, {.scale = 0.85F});
    c.text(place + vec2(17, 19), label(13, align::bottom_right), "{}", player.ranks[i]);
    place.x += 40;
  }
}

void draw_hud(const Horde& game, Canvas& c, const Settings& s, std::int64_t score) {
  const Rect view = c.view();
  const float text = 22 * std::max(1.0F, view.height / 720);
  const std::uint32_t seconds = c.now() / ticks_per_second;
  c.hud();
  c.sprite("scenery/dusk", {view.width / 2, 48}, {.scale = {view.width / 4, 3}});
  c.text({12, 13}, c.messages()("score", score), label(text, align::top_left));
  c.text({view.width / 2, 13}, label(text, align::top), "{}:{:02}", seconds / 60, seconds % 60);
  c.text({view.width - 12, 13}, c.messages()("live", game.enemies.size()), label(text, align::top_right, gold));
  if (s.player.first_level > 0) draw_progress(game.player, c, s);
  if (!game.offer.cards.empty()) draw_offer(game, c, s);
}

}  // namespace

void draw(const Horde& game, Canvas& c, const Settings& s, const Session& session) {
  draw_world(game, c, s);
  if (session.phase() != Phase::title) draw_hud(game, c, s, session.score());
}

Playable playable() { return salvo::playable<Horde>(rules()); }

}  // namespace horde
