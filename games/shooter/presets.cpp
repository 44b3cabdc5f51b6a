// The three modes, as tables. The cards that bosses and formations name are in assets/patterns/cards.toml.
#include "shooter/settings.hpp"

namespace shooter {
namespace {

using salvo::Pattern;
using enum salvo::Spread;

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

// clang-format off
std::vector<Pattern> hero_patterns() {
  return {
    {.name = "shot", .speed = 780, .radius = 4, .clip = "effects/shot"},
    {.name = "spread", .shape = fan, .count = 2, .arc = 16, .speed = 740, .radius = 4, .clip = "effects/shot"},
    {.name = "wide", .shape = fan, .count = 2, .arc = 32, .speed = 740, .radius = 4, .clip = "effects/shot"},
    {.name = "seeker", .speed = 430, .life = 2, .radius = 6, .clip = "effects/seeker", .kind = 1},
  };
}

std::vector<Gun> hero_guns() {
  return {
    {.pattern = "shot", .interval = 0.1F, .mount = {7, -20}},
    {.pattern = "spread", .interval = 0.2F, .mount = {0, -14}, .power = 1},
    {.pattern = "seeker", .interval = 0.4F, .mount = {24, 4}, .power = 2},
    {.pattern = "wide", .interval = 0.2F, .delay = 0.1F, .mount = {0, -14}, .power = 3},
    {.pattern = "shot", .interval = 0.2F, .mount = {18, -8}, .power = 4},
    {.pattern = "seeker", .interval = 0.4F, .delay = 0.2F, .mount = {30, 10}, .power = 5},
  };
}

std::vector<Pattern> enemy_patterns() {
  const std::string pink = "effects/pink_pellet", gold = "effects/gold_pellet", orange = "effects/orange_pellet",
                    purple = "effects/purple_pellet", red = "effects/red_pellet";
  return {
    {.name = "snipe", .aimed = true, .speed = 150, .radius = 4, .clip = "effects/red_orb"},
    {.name = "trident", .shape = fan, .count = 5, .arc = 80, .aimed = true, .speed = {100, 150}, .layers = 3,
     .radius = 2, .clip = orange},
    {.name = "wheel", .count = 11, .spin = 11, .speed = 72, .offset = 14, .radius = 2, .clip = pink},

    // For a config file to arm planes and bosses with.
    {.name = "sunburst", .count = 24, .spin = 7.5F, .speed = {22, 36}, .layers = 28, .offset = 80, .acceleration = 14,
     .radius = 2, .clip = pink},
    {.name = "halo", .count = 24, .angle = 3.75F, .spin = 7.5F, .speed = 50, .offset = 84, .acceleration = -16,
     .life = 2.6F, .radius = 2, .clip = gold},
    {.name = "pinwheel", .count = 7, .spin = 1.1F, .speed = 88, .offset = 12, .radius = 2, .clip = gold},
    {.name = "lance", .shape = fan, .count = 3, .arc = 44, .aimed = true, .speed = {150, 200}, .layers = 12,
     .radius = 2, .clip = red},
    {.name = "mortar", .shape = fan, .count = 3, .arc = 150, .speed = 150, .acceleration = -90, .radius = 4,
     .clip = "effects/orange_orb", .split = "shrapnel", .split_after = 1.3F},
    {.name = "shrapnel", .count = 10, .speed = {62, 72}, .layers = 16, .radius = 2, .clip = orange},

    {.name = "left_petals", .count = 16, .spin = 8, .speed = {62, 75}, .layers = 29, .curve = -9, .radius = 2,
     .clip = purple},
    {.name = "right_petals", .count = 16, .spin = -8, .speed = {62, 75}, .layers = 29, .curve = 9, .radius = 2,
     .clip = pink},
    {.name = "ambush", .count = 14, .spin = 13, .speed = 170, .acceleration = -130, .radius = 4,
     .clip = "effects/pink_orb", .changes = {{.after = 1.4F, .speed = 135, .aim = true, .acceleration = 0}}},
    {.name = "sparks", .shape = spray, .count = 2, .arc = 130, .speed = {70, 130}, .radius = 2, .clip = gold},
  };
}

std::array<EnemyKind, plane_names.size()> enemy_kinds() {
  return {{
    {.name = "small", .weight = 1, .size = {57, 51}, .hits = 4, .score = 100, .ms_per_pixel = {10, 20},
     .clip = "planes/small", .death_clip = "planes/small_death", .drop_chance = 0.03F,
     .guns = {{.pattern = "snipe", .interval = 1.8F, .delay = 0.9F, .mount = {0, 20}}}},
    {.name = "large", .size = {69, 95}, .hits = 36, .score = 800, .ms_per_pixel = {20, 50},
     .clip = "planes/large", .death_clip = "planes/large_death", .death_seconds = 0.48F, .drop_chance = 1,
     .guns = {{.pattern = "trident", .interval = 1.4F, .delay = 1.2F, .mount = {0, 36}}}},
    {.name = "drone", .weight = 4, .size = {24, 22}, .score = 30, .ms_per_pixel = {6, 10},
     .clip = "planes/drone", .death_clip = "effects/puff"},
    {.name = "spinner", .size = {42, 42}, .hits = 90, .score = 1500, .ms_per_pixel = {25, 40},
     .clip = "planes/spinner", .death_clip = "effects/blast", .death_seconds = 0.4F, .drop_chance = 0.5F,
     .guns = {{.pattern = "wheel", .interval = 1, .delay = 0.9F}}},
  }};
}

std::vector<Formation> formations() {
  const auto wave = [](const char* kind, int rows, float start, float duration = 0) {
    return salvo::Wave{kind, rows, start, duration};
  };
  return {
    {.wave = wave("drone", 4, 0, 1.2F), .from = {240, -12}, .velocity = {0, 210}, .acceleration = {0, -45}, .abreast = 13,
     .spacing = {34, -12}},
    {.wave = wave("spinner", 1, 0), .from = {70, -20}, .velocity = {14, 150}, .acceleration = {0, -48}, .mirrored = true,
     .card = "dandelion"},
    {.wave = wave("drone", 20, 1.5F, 3), .from = {50, -20}, .velocity = {10, 260}, .acceleration = {70, -100},
     .mirrored = true},
    {.wave = wave("small", 1, 3), .from = {240, -30}, .velocity = {0, 90}, .abreast = 5, .spacing = {70, -30}},
    {.wave = wave("large", 1, 6), .from = {240, -50}, .velocity = {0, 48}, .card = "ripples"},
    {.wave = wave("drone", 16, 7, 3), .from = {-20, 60}, .velocity = {210, 150}, .acceleration = {0, -70},
     .mirrored = true},
    {.wave = wave("small", 3, 11, 3), .from = {60, -30}, .velocity = {60, 130}, .acceleration = {-16, -8},
     .mirrored = true},
    {.wave = wave("spinner", 1, 13), .from = {240, -30}, .velocity = {0, 95}, .acceleration = {0, -21},
     .card = "catherine"},
    {.wave = wave("large", 1, 17), .from = {110, -50}, .velocity = {0, 44}, .mirrored = true, .card = "ripples"},
    {.wave = wave("drone", 5, 19, 3), .from = {240, -15}, .velocity = {0, 130}, .abreast = 13, .spacing = {34, -12}},
    {.wave = wave("spinner", 1, 23), .from = {100, -30}, .velocity = {0, 80}, .acceleration = {0, -15}, .mirrored = true,
     .card = "dandelion"},
    {.wave = wave("small", 1, 26), .from = {240, -30}, .velocity = {0, 80}, .abreast = 7, .spacing = {62, -22}},
    {.wave = wave("drone", 30, 27, 6), .from = {200, -20}, .velocity = {-150, 170}, .acceleration = {130, -20},
     .mirrored = true},
    {.wave = wave("spinner", 1, 30), .from = {240, -30}, .velocity = {0, 64}, .acceleration = {0, -12}, .abreast = 3,
     .spacing = {160, 0}, .card = "catherine"},
    {.wave = wave("large", 1, 33), .from = {240, -50}, .velocity = {0, 70}},
  };
}

std::vector<BossKind> bosses() {
  const auto card = [](const std::string& name, int hits) {
    return BossPhase{.card = name, .title = "card." + name, .hits = hits, .seconds = 40};
  };
  return {
    {.title = "boss.fortress", .clip = "bosses/fortress", .phases = {
      card("sun", 800), card("searchlights", 760), card("ricochet", 800), card("fireworks", 860)}},
    {.title = "boss.manta", .clip = "bosses/manta", .phases = {
      card("moonflower", 640), card("eels", 620), card("ambush", 620), card("whirlpool", 640), card("starfall", 720)}},
  };
}

// Every bullet here ends its life inside the field, so the population is exactly the rate times the life.
std::vector<Pattern> fountain_patterns() {
  return {
    {.name = "rose", .count = 18, .speed = {88, 104}, .layers = 10, .offset = 30,
     .curve = 20, .life = 6, .clip = "motes/ember"},
    {.name = "thorns", .count = 18, .speed = {88, 104}, .layers = 10, .offset = 30,
     .curve = -20, .life = 6, .clip = "motes/frost"},
    {.name = "dahlia", .count = 9, .speed = {47, 57}, .layers = 6, .offset = 16,
     .curve = 26, .life = 6, .clip = "motes/leaf"},
    {.name = "aster", .count = 9, .speed = {47, 57}, .layers = 6, .offset = 16,
     .curve = -26, .life = 6, .clip = "motes/orchid"},
  };
}

std::vector<Fountain> flower(vec2 center, float share, const std::string& clip) {
  return {{.pattern = "dahlia", .position = center, .share = share / 2, .spin = 20, .sway = 16},
          {.pattern = "aster", .position = center, .share = share / 2, .spin = -20, .sway = -16, .clip = clip}};
}

std::vector<Fountain> garden() {
  std::vector<Fountain> all{
    {.pattern = "rose", .position = {960, 540}, .share = 0.26F, .spin = 14, .sway = 14, .sway_seconds = 3},
    {.pattern = "thorns", .position = {960, 540}, .share = 0.26F, .spin = -14, .sway = -14, .sway_seconds = 3,
     .clip = "bosses/manta"},
  };
  for (const vec2 corner : {vec2(255, 270), vec2(1665, 270), vec2(255, 810), vec2(1665, 810)}) {
    append(all, flower(corner, 0.12F, "planes/spinner"));
  }
  return all;
}
// clang-format on

// The hero and unarmed planes, with no stages.
Settings skirmish() {
  Settings s;
  s.player.bombs = 0;
  s.stage = {};
  s.patterns.list = hero_patterns();
  append(s.patterns.list, fountain_patterns());
  for (EnemyKind& kind : s.enemies.kinds) {
    kind.guns.clear();
    kind.drop_chance = 0;
  }
  return s;
}

}  // namespace

Settings::Settings() {
  enemies.kinds = enemy_kinds();
  player.guns = hero_guns();
  stage.cards = "patterns/cards.toml";
  stage.formations = formations();
  stage.bosses = bosses();
  patterns.list = hero_patterns();
  append(patterns.list, enemy_patterns());
  append(patterns.list, fountain_patterns());
  showcase.fountains = flower({240, 250}, 1, "");
}

Settings classic() {
  Settings s = skirmish();
  s.player.lives = 3;
  s.player.hit_stop = 0;
  s.player.hit_box = {44, 44};
  s.player.guns = {{.pattern = "shot", .interval = 0.2F, .mount = {0, -28}}};
  s.enemies.spawn_rate = 0.5F;
  auto& kinds = s.enemies.kinds;
  kinds[small].weight = 70;
  kinds[small].hits = 1;
  kinds[small].score = 1;
  kinds[large].weight = 30;
  kinds[large].hits = 2;
  kinds[large].score = 3;
  kinds[drone].weight = 0;
  return s;
}

Settings storm() {
  Settings s = skirmish();
  s.field = {1920, 1080};
  s.daylight = salvo::Color::rgb(0x584478);
  s.player.invulnerable = true;
  s.player.speed = 600;
  for (Gun& gun : s.player.guns) gun.power = 0;
  s.enemies.spawn_rate = 4;
  s.showcase = {.population = 110'000, .fountains = garden()};

  return s;
}

}  // namespace shooter
