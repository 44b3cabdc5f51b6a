// Horde's state. Its rules are in rules.cpp, enemies.cpp, spells.cpp and levels.cpp, and need only salvo::sim.
#pragma once

#include <salvo/runtime/rules.hpp>
#include <salvo/sim/behaviours.hpp>
#include <salvo/sim/collision.hpp>
#include <salvo/sim/pool.hpp>

#include "horde/settings.hpp"

namespace horde {

using salvo::Tick;

struct Player {
  static constexpr vec2 size{40, 40};

  salvo::Smooth<vec2> corner;  // top left
  salvo::Animation animation;
  bool faces_left = false;
  float health = 0;
  std::uint32_t shielded_until = 0;
  int level = 1;
  std::int64_t experience = 0;  // towards the next level
  Ranks ranks{};

  vec2 center() const { return corner.get() + size / 2.0F; }
  // What the upgrades come to.
  float rank(Upgrade upgrade) const { return static_cast<float>(ranks[upgrade]); }
  float full_health(const Settings& s) const { return s.player.health * (1 + 0.25F * rank(vigor)); }
  float speed(const Settings& s) const { return s.player.speed * (1 + 0.1F * rank(boots)); }
  float pull(const Settings& s) const { return s.player.magnet * (1 + 0.45F * rank(magnet)); }
  float damage(const Spell& spell) const { return spell.damage * (1 + 0.3F * rank(might)); }
  float nova_radius(const Settings& s) const { return s.spells.nova.range * (1 + 0.2F * rank(nova)); }
  std::int64_t experience_needed(const Settings& s) const;

  void fields(auto& f) {
    f("x", corner.field().x);
    f("y", corner.field().y);
    f.ignore(corner);  // the rest of it is for drawing
    f("animation", animation);
    f("faces_left", faces_left);
    f("health", health);
    f("shielded_until", shielded_until);
    f("level", level);
    f("experience", experience);
    f("ranks", ranks);
  }
};

// The choice at a new level. The world stands still while there are cards.
struct Offer {
  std::vector<Upgrade> cards;
  int selected = 0;

  salvo::Rect card_area(int index, const salvo::Rect& view) const;
  void fields(auto& f) {
    f("cards", cards);
    f("selected", selected);
  }
};

struct Spawned {
  std::array<std::int64_t, monster_names.size()> counts{};

  void fields(auto& f) {
    for (std::size_t kind = 0; kind < counts.size(); ++kind) f(monster_names[kind], counts[kind]);
  }
};

// When each spell is next cast.
struct Casting {
  salvo::Spawner bolts, lightning, nova;
  std::uint32_t nova_until = 0;  // its ring spreads until then

  void fields(auto& f) {
    f("bolts", bolts);
    f("lightning", lightning);
    f("nova", nova);
    f("nova_until", nova_until);
  }
};

enum class Loot { lying, flying };  // the Kind of a gem

struct Pierce : salvo::Column<int> {};  // monsters that a bolt may still hit
struct Worth : salvo::Column<int> {};   // experience

struct Horde {
  using Settings = horde::Settings;
  using Enemies = salvo::Pool<salvo::Box, salvo::Health, salvo::MaxHealth, salvo::Flash, salvo::Flip, salvo::Knockback,
                              salvo::Identity>;
  static constexpr std::uint32_t nova_ticks = 24;

  Player player;
  Enemies enemies;
  salvo::Pool<salvo::Radius, salvo::Identity, Pierce> shots;
  salvo::Pool<salvo::Radius, salvo::Identity> orbiters;
  salvo::Pool<Worth> gems;
  salvo::Pool<> hearts, effects;
  salvo::HitMemory shot_hits, orbiter_hits;
  salvo::Spawner spawner, surge;
  Casting casting;
  Offer offer;
  Spawned spawned;

  void fields(auto& f) {
    f("player", player);
    f("enemies", enemies);
    f("bolts", shots);
    f("blades", orbiters);
    f("gems", gems);
    f("hearts", hearts);
    f("effects", effects);
    f("bolt_hits", shot_hits);
    f("blade_hits", orbiter_hits);
    f("spawner", spawner);
    f("surge", surge);
    f("casting", casting);
    f("offer", offer);
    f("spawned", spawned);
  }

  static vec2 view(const Settings& s) { return s.view; }
  void start(Tick& t, const Settings& s);
  void tick(Tick& t, const Settings& s);
  void autoplay(salvo::Controls& controls, const Settings& s) const;

 private:
  // rules.cpp
  void walk(Tick& t, const Settings& s);
  void suffer(Tick& t, const Settings& s);
  void move_everything(const Settings& s);

  // enemies.cpp
  void spawn_enemies(Tick& t, const Settings& s);
  void add_enemies(std::size_t kind, int count, Tick& t, const Settings& s);
  void steer_enemies(Tick& t, const Settings& s);
  void hurt(salvo::Entity<Enemies> enemy, const Spell& spell, Tick& t, const Settings& s);

  // spells.cpp
  void cast_bolts(Tick& t, const Settings& s);
  void swing_blades(Tick& t, const Settings& s);
  void call_lightning(Tick& t, const Settings& s);
  void spread_nova(Tick& t, const Settings& s);

  // levels.cpp
  void collect(Tick& t, const Settings& s);
  void level_up(Tick& t, const Settings& s);
  void choose(Tick& t, const Settings& s);
};

// The part of the arena that is in view with the player there. It stops at the arena's edges.
salvo::Rect sight(vec2 player, const Settings& s);

salvo::Rules rules();

}  // namespace horde
