#include "micro/tick.hpp"

#include <salvo/sim/pool.hpp>

#include "micro/expert.hpp"

namespace micro {
namespace {

class Objects : public Storage {
 public:
  Objects(const std::vector<Particle>& table, Limits limits) : table_(table), limits_(limits) {}

  std::size_t step() override {
    const std::size_t before = objects_.size();
    for (std::size_t i = 0; i < objects_.size();) {
      if (objects_[i]->update(limits_)) {
        ++i;
      } else {
        objects_[i] = std::move(objects_.back());
        objects_.pop_back();
      }
    }
    return before - objects_.size();
  }
  void spawn(std::size_t first, std::size_t count) override {
    for (const Particle& particle : std::span(table_).subspan(first, count))
      objects_.push_back(std::make_unique<Bullet>(particle));
  }
  std::vector<double> digest() const override {
    std::uint32_t sum = 0;
    for (const auto& object : objects_) sum += object->digest();
    return {static_cast<double>(sum)};
  }

 private:
  struct Object {
    virtual ~Object() = default;
    virtual bool update(Limits limits) = 0;
    virtual std::uint32_t digest() const = 0;
  };
  struct Bullet : Object {
    explicit Bullet(const Particle& particle) : p(particle) {}
    bool update(Limits limits) override { return !limits.ends(p.x += p.vx * dt, p.y += p.vy * dt, p.life -= dt); }
    std::uint32_t digest() const override { return p.digest(); }
    Particle p;
  };

  std::vector<Particle> table_;
  Limits limits_;
  std::vector<std::unique_ptr<Object>> objects_;
};

class Aos : public Storage {
 public:
  Aos(const std::vector<Particle>& table, Limits limits) : table_(table), limits_(limits) {}

  std::size_t step() override {
    const Limits limits = limits_;
    Particle* end = live_.data() + live_.size();
    for (Particle* p = live_.data(); p < end;) {
      const bool ends = limits.ends(p->x += p->vx * dt, p->y += p->vy * dt, p->life -= dt);
      if (ends) {
        *p = *--end;
      } else {
        ++p;
      }
    }
    const auto removed = static_cast<std::size_t>(live_.data() + live_.size() - end);
    live_.resize(live_.size() - removed);
    return removed;
  }
  void spawn(std::size_t first, std::size_t count) override {
    live_.insert(live_.end(), table_.data() + first, table_.data() + first + count);
  }
  std::vector<double> digest() const override {
    std::uint32_t sum = 0;
    for (const Particle& particle : live_) sum += particle.digest();
    return {static_cast<double>(sum)};
  }

 private:
  std::vector<Particle> table_, live_;
  Limits limits_;
};

template <class T>
std::vector<T> column_of(const std::vector<Particle>& table, T Particle::* member) {
  std::vector<T> values(table.size());
  for (std::size_t i = 0; i < table.size(); ++i) values[i] = table[i].*member;
  return values;
}

struct Arrays {
  explicit Arrays(const std::vector<Particle>& table)
      : x(column_of(table, &Particle::x)),
        y(column_of(table, &Particle::y)),
        vx(column_of(table, &Particle::vx)),
        vy(column_of(table, &Particle::vy)),
        life(column_of(table, &Particle::life)) {}
  std::vector<float> x, y, vx, vy, life;
};

// Only the three additions, in the widest vectors that the processor has.
#if defined(__x86_64__)
[[gnu::target_clones("avx512f", "avx2", "default")]]
#endif
void add_only(std::size_t count, float* __restrict x, float* __restrict y, const float* vx, const float* vy,
              float* __restrict life) {
  for (std::size_t i = 0; i < count; ++i) {
    x[i] += vx[i] * dt;
    y[i] += vy[i] * dt;
    life[i] -= dt;
  }
}

class Floor : public Storage {
 public:
  Floor(const std::vector<Particle>& table, Limits /*unused*/) : count_(table.size()) {
    const Arrays arrays(table);
    for (const auto* values : {&arrays.x, &arrays.y, &arrays.vx, &arrays.vy, &arrays.life}) {
      std::memcpy(columns_.emplace_back(count_ * sizeof(float) + most_skew).data() + skew(), values->data(),
                  count_ * sizeof(float));
      starts_.push_back(reinterpret_cast<float*>(columns_.back().data() + skew()));
    }
  }

  std::size_t step() override {
    add_only(count_, starts_[0], starts_[1], starts_[2], starts_[3], starts_[4]);
    return 0;
  }
  void spawn(std::size_t /*first*/, std::size_t /*count*/) override {}
  std::vector<double> digest() const override { return {}; }

 private:
  static constexpr std::size_t most_skew = 1600;
  std::size_t skew() const { return starts_.size() * 64 * 5; }  // keeps the arrays in different sets of the cache

  std::size_t count_;
  std::vector<salvo::Pages> columns_;
  std::vector<float*> starts_;
};

class Salvo : public Storage {
 public:
  Salvo(const std::vector<Particle>& table, Limits limits)
      : table_(table),
        first_(column_of(table, &Particle::first)),
        second_(column_of(table, &Particle::second)),
        field_{limits.low, limits.low, limits.high - limits.low, limits.high - limits.low} {}

  std::size_t step() override {
    pool_.begin_tick();
    const salvo::Advanced removed = pool_.advance(field_);
    return removed.expired + removed.left_field;
  }
  void spawn(std::size_t first, std::size_t count) override {
    const auto part = [&](const auto& values) { return std::span(values).subspan(first, count); };
    pool_.spawn_table({part(table_.x), part(table_.y), part(table_.vx), part(table_.vy), part(table_.life)},
                      salvo::Each<First>{part(first_)}, salvo::Each<Second>{part(second_)});
  }
  std::vector<double> digest() const override {
    std::uint32_t sum = 0;
    for (const auto e : pool_) {
      sum +=
          Particle{e.position().x, e.position().y, e.velocity().x, e.velocity().y, 0, e.get<First>(), e.get<Second>()}
              .digest();
    }
    return {static_cast<double>(sum)};
  }

 private:
  struct First : salvo::Column<std::uint32_t> {};
  struct Second : salvo::Column<std::uint32_t> {};

  Arrays table_;
  std::vector<std::uint32_t> first_, second_;
  salvo::Rect field_;
  salvo::Pool<First, Second> pool_{{.margin = 0, .limit = 1 << 26}};
};

enum class Timed { both, step, spawn };

struct Scene {
  int shortest, longest;  // lives, in ticks
  Limits limits;
  int warm_up_ticks;
  Timed timed;
};

std::vector<Particle> make_table(std::size_t count, const Scene& scene) {
  salvo::Random random(1);
  std::vector<Particle> table(count);
  for (Particle& particle : table) {
    const salvo::vec2 position = random.point({0, 0, 4000, 4000});
    const salvo::vec2 velocity = random.point({-100, -100, 200, 200});
    // A quarter of a tick short, so that counting down in floats and rounding to ticks end it in the same tick.
    const float life = (static_cast<float>(random.whole(scene.shortest, scene.longest)) - 0.25F) * dt;
    particle = {position.x, position.y, velocity.x, velocity.y, life, random.next(), random.next()};
  }
  return table;
}

class Churn : public Work {
 public:
  Churn(MakeStorage make, std::size_t count, const Scene& scene)
      : storage_(make(make_table(count, scene), scene.limits)), count_(count), timed_(scene.timed), owed_(count) {
    for (int tick = 0; tick < scene.warm_up_ticks; ++tick) {
      refill();
      step();
    }
    if (timed_ != Timed::spawn) refill();
  }

  void tick() override {
    if (timed_ != Timed::spawn) step();
    if (timed_ != Timed::step) refill();
  }
  bool wants_reset() override { return timed_ == Timed::spawn || owed_ > 0; }
  void reset() override { timed_ == Timed::spawn ? step() : refill(); }
  std::vector<double> result() const override { return storage_->digest(); }

 private:
  void step() { owed_ = storage_->step(); }
  void refill() {
    while (owed_ > 0) {
      const std::size_t rows = std::min(owed_, count_ - next_);
      storage_->spawn(next_, rows);
      owed_ -= rows;
      next_ = next_ + rows == count_ ? 0 : next_ + rows;
    }
  }

  std::unique_ptr<Storage> storage_;
  std::size_t count_;
  Timed timed_;
  std::size_t owed_;
  std::size_t next_ = 0;
};

void add(const std::string& name, std::vector<std::size_t> counts, const Scene& scene) {
  Workload workload{name, std::move(counts), {}};
  const auto with = [&](const char* implementation, MakeStorage make) {
    workload.implementations.push_back(
        {implementation, [=](std::size_t count) { return std::make_unique<Churn>(make, count, scene); }});
  };
  with("aos", make_storage<Aos>);
  with("salvo", make_storage<Salvo>);
  if (scene.timed == Timed::both) with("expert", make_expert);
  with("objects", make_storage<Objects>);
#ifdef SALVO_HAS_ENTT
  with("entt", make_entt);
#endif
  if (scene.timed != Timed::spawn) with("floor", make_storage<Floor>);
  add_workload(workload);
}

}  // namespace

void add_tick_workloads() {
  constexpr Limits endless{-1e12F, 1e12F};
  add("tick", {100, 1000, 10'000, 100'000, 1'000'000, 10'000'000}, {12, 192, {0, 4000}, 200, Timed::both});
  add("move", {1000, 10'000, 100'000, 1'000'000}, {1 << 29, 1 << 29, endless, 1, Timed::step});
  for (const auto& [stage, timed] : {std::pair("cull", Timed::step), std::pair("spawn", Timed::spawn)}) {
    add(stage, {10'000, 100'000, 1'000'000}, {1, 199, endless, 200, timed});
    add(stage + std::string("-10"), {100'000}, {1, 19, endless, 20, timed});
    add(stage + std::string("-100"), {100'000}, {1, 1, endless, 3, timed});
  }
}

}  // namespace micro
