#pragma once

#include <gmock/gmock.h>

#include <salvo/sim/barrage.hpp>

#include "support/helpers.hpp"

namespace salvo::test {

// A barrage outside any game, which fires from (0, 0).
struct FiringRange {
  explicit FiringRange(std::string_view text, std::string_view name = {}, double rank = 0.5)
      : file(PatternFile::parse(text, "test.toml")) {
    barrage.rank = rank;
    run = barrage.start(file, name.empty() ? file.names().front() : name);
  }

  FiringRange& ticks(int count) {
    for (int i = 0; i < count; ++i) {
      barrage.begin_tick();
      barrage.advance(tick, random);
    }
    return *this;
  }
  template <class Value>
  std::vector<float> each(const Value& value) const {
    std::vector<float> values;
    for (const auto bullet : barrage.bullets) values.push_back(value(bullet));
    return values;
  }
  std::vector<float> angles() const {
    return each([](auto bullet) { return angle_of(bullet.velocity()); });
  }
  std::vector<float> speeds() const {
    return each([](auto bullet) { return length(bullet.velocity()); });
  }
  std::vector<float> distances() const {
    return each([](auto bullet) { return length(bullet.position()); });
  }
  Entity<Barrage::Bullets> first() { return *barrage.bullets.begin(); }
  const std::string& type_of_first() { return barrage.types()[first().kind()].name; }

  PatternFile file;
  Barrage barrage;
  PatternRun run;
  BarrageTick tick{.target = {0, 300}};
  Random random;
};

// A file with a few types, and one pattern of these steps, which start on line 7.
inline std::string with_steps(std::string_view steps) {
  return fmt::format(R"([bullets]
dot = {{ radius = 2 }}
red = {{ radius = 5, length = 8, clip = "red", flash = "glow", cancel = "puff" }}
[lasers]
beam = {{ width = 10, length = 500, warn = 0.5 }}
[patterns]
main = [{}]
)",
                     steps);
}

inline auto about(const std::vector<float>& expected, float tolerance = 0.02F) {
  return testing::Pointwise(testing::FloatNear(tolerance), expected);
}

inline std::string fault_in(std::string_view text, int ticks = 0) {
  return error_of([&] { FiringRange(text).ticks(ticks); });
}

}  // namespace salvo::test
