#include "scenes/battle.hpp"

#include <salvo/sim/hit_response.hpp>
#include <salvo/sim/pool.hpp>

#include "scenes/prepared_scene.hpp"

namespace salvo::bench {
namespace {

BattlePlan::Table make_table(int count, float radius, Range speed, Range life, vec2 field, Random& random) {
  BattlePlan::Table table{count, radius};
  for (int row = 0; row < count + count / 2 + 1009; ++row) {
    const vec2 position = random.point({0, 0, field.x, field.y});
    const vec2 heading = direction(random.uniform(0, 360));
    const vec2 velocity = heading * random.uniform(speed);
    table.x.push_back(position.x);
    table.y.push_back(position.y);
    table.vx.push_back(velocity.x);
    table.vy.push_back(velocity.y);
    table.life.push_back(random.uniform(life));
    table.health.push_back(static_cast<float>(random.whole(1, 80)));
  }
  return table;
}

template <class P>
void refill(P& pool, const BattlePlan::Table& table, std::string_view clip) {
  while (pool.size() < static_cast<std::size_t>(table.count)) {
    const std::size_t first = pool.spawned() % table.x.size();
    const std::size_t count = std::min(table.count - pool.size(), table.x.size() - first);
    const auto rows = [&](const std::vector<float>& values) { return std::span(values).subspan(first, count); };
    const SpawnTable spawns{rows(table.x), rows(table.y), rows(table.vx), rows(table.vy), rows(table.life), clip};
    if constexpr (P::template has<Health>) {
      pool.spawn_table(spawns, Each<Health>{rows(table.health)});
    } else {
      pool.spawn_table(spawns);
    }
  }
}

struct BattleSettings : SceneSettings {
  int hit_size = 0;  // see battle_plan
};

struct Battle {
  using Settings = BattleSettings;
  static constexpr PoolOptions in_view{.margin = 0, .limit = SceneSettings::most_slots};

  Pool<> bullets{in_view};
  Pool<Health> enemies{in_view};
  Pool<> blasts{in_view};
  BattlePlan plan;  // not state: it follows from the settings

  void fields(auto& f) {
    f("bullets", bullets);
    f("enemies", enemies);
    f("blasts", blasts);
  }

  void tick(Tick& t, const Settings& s) {
    if (plan.bullets.count != s.count) plan = battle_plan(s.count, s.view, s.hit_size);
    const auto hits = collide(bullets, enemies, HitResponse{.damage = 1, .shots = ShotRule::burst},
                              {.radius = plan.bullets.radius, .other_radius = plan.enemies.radius});
    t.score += static_cast<std::int64_t>(hits.killed.size());
    blasts.advance();
    blasts.spawn_from(hits.killed, 1, t.cosmetic, {.life = BattlePlan::blast_ticks * tick_seconds, .clip = "blast"});
    const Rect field{0, 0, plan.field.x, plan.field.y};
    bullets.advance(field);
    enemies.advance(field);
    refill(bullets, plan.bullets, "bullet");
    refill(enemies, plan.enemies, "enemy");
  }

  void show(const auto& visit, const Settings& /*s*/) const {
    visit(ShownPool{.pool = &bullets});
    visit(ShownPool{.pool = &enemies});
    visit(ShownPool{.pool = &blasts, .additive = true});
  }
};

}  // namespace

// Both forms keep the density of the workload `collide`, an enemy of radius 8 to each 1,600 square units.
BattlePlan battle_plan(int bullets, vec2 view, int hit_size) {
  const int enemies = bullets / 10;
  const float unit_to_fit = std::sqrt(view.x * view.y / (1600.0F * static_cast<float>(enemies + 1)));
  const float unit = hit_size > 0 ? static_cast<float>(hit_size) / 8 : std::min(0.5F, unit_to_fit);
  const vec2 field = view * std::max(1.0F, unit / unit_to_fit);
  Random random(1);
  BattlePlan plan{view, field};
  plan.bullets = make_table(bullets, 4 * unit, {100 * unit, 300 * unit}, {0.2F, 3.2F}, field, random);
  plan.enemies = make_table(enemies, 8 * unit, {20 * unit, 60 * unit}, {30, 60}, field, random);
  return plan;
}

int battle_hit_size(const Job& job) { return static_cast<int>(job.options.at("world") * job.options.at("size")); }

PreparedScene prepare_battle(const Job& job, ivec2 size) {
  const auto bullet = static_cast<int>(job.options.at("size"));
  PreparedScene prepared = prepare_game<Battle>(job, {{job.count, size}, battle_hit_size(job)});
  prepared.looks = {
      {"bullet", discs(bullet)[2].frames},
      star("enemy", 2 * bullet, Color::rgb(0xff5470), 4, 4),
      ring("blast", 4 * bullet, Color::rgb(0xffb030), BattlePlan::blast_ticks / PainterAtlas::ticks_per_frame)};
  prepared.culls = battle_hit_size(job) > 0;
  prepared.settling_ticks = BattlePlan::blast_ticks + 6;
  return prepared;
}

}  // namespace salvo::bench
