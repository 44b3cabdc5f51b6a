#include "measure/serial_share.hpp"

#include <algorithm>
#include <ranges>
#include <salvo/core/error.hpp>
#include <salvo/detail/parallel.hpp>

#include "scenes/catalog.hpp"

namespace salvo::bench {
namespace {

double milliseconds_of(const ZoneRecord& zone) { return static_cast<double>(zone.end_ns - zone.start_ns) / 1e6; }

// Returns the mean time of a tick, and sets `serial` to its parts outside parallel loops.
double play_profiled(Session& session, int thread_count, int ticks, ZoneTimes& serial) {
  constexpr int warm_up_ticks = 3;  // for new threads to start, and a restored game to find its memory
  set_threads(thread_count);
  session.run(warm_up_ticks);
  std::vector<ZoneRecord> zones;
  double total_ms = 0;
  set_profiling(true);
  for (int tick = 0; tick < ticks; ++tick) {
    {
      const Zone zone("step");
      session.step();
    }
    zones.clear();
    take_zones(zones);
    total_ms += milliseconds_of(zones.back());
    add_serial_times(zones, serial);
  }
  set_profiling(false);
  for (auto& [name, ms] : serial) ms /= ticks;
  return total_ms / ticks;
}

}  // namespace

void add_serial_times(std::span<const ZoneRecord> zones, ZoneTimes& times) {
  const auto is_parallel = [](const ZoneRecord* zone) { return zone->name == std::string_view("parallel"); };
  std::vector<const ZoneRecord*> enclosing;
  for (const ZoneRecord& zone : std::views::reverse(zones)) {
    if (zone.thread != zones.back().thread) continue;
    while (!enclosing.empty() && enclosing.back()->depth >= zone.depth) enclosing.pop_back();
    if (std::ranges::any_of(enclosing, is_parallel)) continue;
    if (!enclosing.empty()) times[enclosing.back()->name] -= milliseconds_of(zone);
    if (!is_parallel(&zone)) times[zone.name] += milliseconds_of(zone);
    enclosing.push_back(&zone);
  }
}

SerialShare measure_serial_share(const Job& job, ivec2 size, int ticks) {
  const PreparedScene scene = prepare_scene(job, size);
  Session session(scene.game.rules, {.settings = scene.settings, .autoplay = scene.game.rules.has_autoplay});
  session.run(scene.settling_ticks);
  Snapshot start;
  session.save(start);

  SerialShare share{job, std::max(threads(), 2)};
  share.threaded_ms = play_profiled(session, share.threads, ticks, share.serial_ms);
  const std::uint64_t hash = session.hash();
  session.restore(start);
  ZoneTimes unused;
  share.one_thread_ms = play_profiled(session, 1, ticks, unused);
  set_threads(share.threads);
  if (session.hash() != hash) fail("{} ended in another state on {} threads than on one", job.scene, share.threads);
  return share;
}

std::string to_text(const SerialShare& share) {
  std::vector<std::pair<double, std::string>> parts;
  double serial_ms = 0;
  for (const auto& [name, ms] : share.serial_ms) {
    parts.emplace_back(ms, name);
    serial_ms += ms;
  }
  std::ranges::sort(parts, std::greater());
  std::string text = fmt::format("{}:count={}\n  A tick takes {:.3f} ms on one thread and {:.3f} ms on {}.\n",
                                 scene_text(share.job.scene, share.job.options), share.job.count, share.one_thread_ms,
                                 share.threaded_ms, share.threads);
  const auto add_line = [&](std::string_view name, double ms) {
    text += fmt::format("  {:<22}{:>6.2f}%{:>9.3f} ms\n", name, 100 * ms / share.one_thread_ms, ms);
  };
  add_line("Serial share", serial_ms);
  for (const auto& [ms, name] : parts) add_line("  " + name, ms);
  return text;
}

}  // namespace salvo::bench
