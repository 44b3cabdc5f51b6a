// The `tick` workloads on EnTT: an owning group, with bulk creation, insertion and destruction.
#include <entt/entity/registry.hpp>

#include "micro/tick.hpp"

namespace micro {
namespace {

struct Position {
  float x, y;
};
struct Velocity {
  float x, y;
};
struct Life {
  float seconds;
};
struct Payload {
  std::uint32_t first, second;
};

class Entt : public Storage {
 public:
  Entt(const std::vector<Particle>& table, Limits limits) : limits_(limits) {
    registry_.group<Position, Velocity, Life>();
    for (const Particle& p : table) {
      positions_.push_back({p.x, p.y});
      velocities_.push_back({p.vx, p.vy});
      lives_.push_back({p.life});
      payloads_.push_back({p.first, p.second});
    }
  }

  std::size_t step() override {
    batch_.clear();
    registry_.group<Position, Velocity, Life>().each(
        [this, limits = limits_](entt::entity entity, Position& p, const Velocity& v, Life& life) {
          const bool ends = limits.ends(p.x += v.x * dt, p.y += v.y * dt, life.seconds -= dt);
          if (ends) batch_.push_back(entity);
        });
    registry_.destroy(batch_.begin(), batch_.end());
    return batch_.size();
  }

  void spawn(std::size_t first, std::size_t count) override {
    batch_.resize(count);
    registry_.create(batch_.begin(), batch_.end());
    registry_.insert<Position>(batch_.begin(), batch_.end(), positions_.data() + first);
    registry_.insert<Velocity>(batch_.begin(), batch_.end(), velocities_.data() + first);
    registry_.insert<Life>(batch_.begin(), batch_.end(), lives_.data() + first);
    registry_.insert<Payload>(batch_.begin(), batch_.end(), payloads_.data() + first);
  }

  std::vector<double> digest() const override {
    std::uint32_t sum = 0;
    registry_.view<const Position, const Velocity, const Payload>().each(
        [&](const Position& p, const Velocity& v, const Payload& payload) {
          sum += Particle{p.x, p.y, v.x, v.y, 0, payload.first, payload.second}.digest();
        });
    return {static_cast<double>(sum)};
  }

 private:
  Limits limits_;
  std::vector<Position> positions_;
  std::vector<Velocity> velocities_;
  std::vector<Life> lives_;
  std::vector<Payload> payloads_;
  entt::registry registry_;
  std::vector<entt::entity> batch_;
};

}  // namespace

std::unique_ptr<Storage> make_entt(const std::vector<Particle>& table, Limits limits) {
  return make_storage<Entt>(table, limits);
}

}  // namespace micro
