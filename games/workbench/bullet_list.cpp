#include "workbench/bullet_list.hpp"

#include <fmt/format.h>

#include <chrono>
#include <salvo/sim/barrage.hpp>

#include "core/files.hpp"

namespace salvo::workbench {

void write_bullet_list(const Options& options) {
  std::vector<std::filesystem::path> inputs;
  DataSource source(
      [&](const std::string& name) { return read_file(inputs.emplace_back(name), PatternFile::most_bytes); });
  const PatternFile file = PatternFile::read(source, options.path.generic_string());
  check_outputs({options.bullets}, inputs);
  if (file.names().empty()) fail("{}: it has no [patterns]", options.path.generic_string());

  Barrage barrage;
  barrage.rank = options.rank;
  for (int i = 0; i < options.emitters; ++i) {
    barrage.start(file, options.pattern.empty() ? file.names().front() : options.pattern,
                  {.position = options.origin.value_or(vec2(0))});
  }
  Random random(options.seed);
  const BarrageTick tick{.target = options.target.value_or(vec2(30, 200)), .fixed_random = options.rand};
  const auto started = std::chrono::steady_clock::now();
  for (std::uint32_t done = 0; done < options.ticks; ++done) {
    barrage.begin_tick();
    barrage.advance(tick, random);
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
  if (const std::uint64_t refused = barrage.bullets.refused() + barrage.lasers.refused(); refused > 0)
    std::fprintf(stderr, "salvo: %s\n", fmt::format("{} bullets did not fit, and are left out", refused).c_str());

  std::string points;
  const auto add_points = [&](const auto& pool) {
    for (const auto entity : pool) {
      const vec2 at = entity.position();
      fmt::format_to(std::back_inserter(points), "{}[{}, {}]", points.empty() ? "" : ", ", at.x, at.y);
    }
  };
  add_points(barrage.bullets);
  add_points(barrage.lasers);
  write_file(options.bullets, fmt::format("{{\"fired\": {}, \"bullets\": [{}], \"seconds\": {:.6f}}}\n",
                                          barrage.bullets.spawned() + barrage.lasers.spawned(), points, spent.count()));
}

}  // namespace salvo::workbench
