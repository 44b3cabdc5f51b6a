// The baseline of `battle`: EnTT's owning groups with bulk creation and destruction, the `cells` grid, and SFML.
#include <entt/entity/registry.hpp>
#include <salvo/sim/time.hpp>

#include "baselines/cells.hpp"
#include "renderers/baseline.hpp"
#include "sfml.hpp"

namespace salvo::bench {

// As small as EnTT's default identifier, which stops at a million entities.
enum class Id : std::uint32_t {};
struct IdBits {
  using value_type = Id;
  using entity_type = std::uint32_t;
  using version_type = std::uint8_t;
  static constexpr entity_type entity_mask = 0xFF'FFFF, version_mask = 0xFF;
};

}  // namespace salvo::bench

template <>
struct entt::entt_traits<salvo::bench::Id> : basic_entt_traits<salvo::bench::IdBits> {
  static constexpr std::size_t page_size = ENTT_SPARSE_PAGE;
};

namespace salvo::bench {
namespace {

struct Position {
  vec2 value;
};
struct Velocity {
  vec2 value;
};
struct Life {
  std::uint32_t started, expires;
};
struct Health {
  float value;
};

// The entities of one kind, in a registry of their own so that one group owns all their components.
template <class... Extra>
class Population {
 public:
  auto group() const { return group_; }

  // Removes those for which ends(components...) is true.
  void remove(const auto& ends) {
    batch_.clear();
    group_.each([&](Id id, auto&... components) {
      if (ends(components...)) batch_.push_back(id);
    });
    registry_.destroy(batch_.begin(), batch_.end());
  }

  template <class... Components>
  void add(std::size_t count, const Components*... values) {
    batch_.resize(count);
    registry_.create(batch_.begin(), batch_.end());
    (registry_.template insert<Components>(batch_.begin(), batch_.end(), values), ...);
  }

 private:
  using Registry = entt::basic_registry<Id>;
  Registry registry_;
  decltype(std::declval<Registry&>().template group<Position, Life, Extra...>()) group_ =
      registry_.template group<Position, Life, Extra...>();
  std::vector<Id> batch_;
};

// A table of the plan, as components.
struct Reserve {
  explicit Reserve(const BattlePlan::Table& table) : count(table.count), radius(table.radius) {
    for (std::size_t row = 0; row < table.x.size(); ++row) {
      positions.push_back({{table.x[row], table.y[row]}});
      velocities.push_back({{table.vx[row], table.vy[row]}});
      ticks.push_back(to_ticks(table.life[row]));
      healths.push_back({table.health[row]});
      longest_step = std::max(longest_step, length(velocities.back().value) * tick_seconds);
    }
  }

  std::size_t count, next = 0;
  float radius, longest_step = 0;
  std::vector<Position> positions;
  std::vector<Velocity> velocities;
  std::vector<std::uint32_t> ticks;
  std::vector<Health> healths;
};

class EnttBattle final : public SfmlPainter<BattleBaseline> {
 public:
  EnttBattle(const PainterSetup& setup, const BattlePlan& plan)
      : SfmlPainter(setup),
        field_{0, 0, plan.field.x, plan.field.y},
        // A blast, the largest sprite, is twice as wide as an enemy.
        seen_(Rect{0, 0, plan.view.x, plan.view.y}.grown(2 * plan.enemies.radius)),
        culls_(plan.field != plan.view),
        new_bullets_(plan.bullets),
        new_enemies_(plan.enemies),
        cells_(plan.field.x, plan.field.y, 3 * plan.enemies.radius) {}

  void tick() override {
    collide();
    ++clock_;
    const auto moves_out = [this](Position& position, const Life& life, const Velocity& velocity) {
      position.value += velocity.value * tick_seconds;
      return life.expires <= clock_ || !field_.contains(position.value);
    };
    bullets_.remove(moves_out);
    fallen_.clear();
    enemies_.remove([&](Position& position, const Life& life, const Velocity& velocity, const Health& health) {
      if (health.value <= 0) fallen_.push_back(position);
      return health.value <= 0 || moves_out(position, life, velocity);
    });
    blasts_.remove([this](const Position&, const Life& life) { return life.expires <= clock_; });
    lives_.assign(fallen_.size(), {clock_, clock_ + BattlePlan::blast_ticks});
    blasts_.add(fallen_.size(), fallen_.data(), lives_.data());
    refill(bullets_, new_bullets_);
    refill(enemies_, new_enemies_, new_enemies_.healths);
  }

  void pack(const Show& /*show*/) override {
    const std::size_t count = bullets_.group().size() + enemies_.group().size() + blasts_.group().size();
    culls_ ? pack_all(count, InView{*this}) : pack_all(count, *this);
  }

  std::vector<Sprite> sprites() const override {
    std::vector<Sprite> all;
    each([&](const Sprite& sprite) { all.push_back(sprite); });
    return all;
  }

  [[gnu::flatten]] void each(const auto& visit) const {
    const auto show = [&](const auto& side, std::uint32_t look) {
      side.group().each([&](const Position& position, const Life& life, const auto&...) {
        visit(Sprite{.position = position.value,
                     .look = look,
                     .age = clock_ - life.started,
                     .additive = look == BattlePlan::blast_look});
      });
    };
    show(bullets_, BattlePlan::bullet_look);
    show(enemies_, BattlePlan::enemy_look);
    show(blasts_, BattlePlan::blast_look);
  }

 private:
  struct InView {
    const EnttBattle& battle;

    [[gnu::flatten]] void each(const auto& visit) const {
      battle.each([&visit, seen = battle.seen_](const Sprite& sprite) {
        if (seen.contains(sprite.position)) visit(sprite);
      });
    }
  };
  struct Target {
    vec2 position, step;
    Health* health;
  };

  // An enemy is filed in every cell from which a bullet could reach it, so that a bullet looks at one cell: the one
  // that holds the middle of its step. A step that touches a circle has an end just outside it at most.
  void collide() {
    const float touching = new_bullets_.radius + new_enemies_.radius;
    const float half_step = 0.51F * (new_bullets_.longest_step + new_enemies_.longest_step);
    const float reach = touching + half_step, near_squared = touching * touching + half_step * half_step;
    cells_.clear();
    enemies_.group().each([&](const Position& position, const Life&, const Velocity& velocity, Health& health) {
      const Target target{position.value, velocity.value * tick_seconds, &health};
      const vec2 middle = target.position + 0.5F * target.step, low = middle - reach, high = middle + reach;
      cells_.over(low.x, low.y, high.x, high.y, [&](std::vector<Target>& cell) { cell.push_back(target); });
    });
    bullets_.group().each([&](const Position& position, Life& life, const Velocity& velocity) {
      const vec2 own_step = velocity.value * tick_seconds, middle = position.value + 0.5F * own_step;
      for (const Target& target : cells_.at(middle.x, middle.y)) {
        const vec2 from = position.value - target.position, step = own_step - target.step, to = from + step;
        if (std::min(from.x * from.x + from.y * from.y, to.x * to.x + to.y * to.y) > near_squared) continue;
        if (baseline::time_to_circle(from.x, from.y, step.x, step.y, touching) > 1) continue;
        target.health->value -= 1;
        life.expires = clock_;
      }
    });
  }

  void refill(auto& side, Reserve& reserve, const auto&... more) {
    while (side.group().size() < reserve.count) {
      const std::size_t first = reserve.next;
      const std::size_t count = std::min(reserve.count - side.group().size(), reserve.ticks.size() - first);
      lives_.resize(count);
      for (std::size_t i = 0; i < count; ++i) lives_[i] = {clock_, clock_ + reserve.ticks[first + i]};
      side.add(count, &reserve.positions[first], lives_.data(), &reserve.velocities[first], &more[first]...);
      reserve.next = (first + count) % reserve.ticks.size();
    }
  }

  Rect field_, seen_;
  bool culls_;
  Reserve new_bullets_, new_enemies_;
  baseline::Cells<Target> cells_;
  Population<Velocity> bullets_;
  Population<Velocity, Health> enemies_;
  Population<> blasts_;
  std::vector<Position> fallen_;
  std::vector<Life> lives_;
  std::uint32_t clock_ = 0;
};

}  // namespace

BattleBaseline* salvo_open_battle(const PainterSetup& setup, const BattlePlan& plan) {
  return new EnttBattle(setup, plan);
}

}  // namespace salvo::bench
