// How much of a scene's tick more threads cannot speed up.
#pragma once

#include <map>
#include <span>
#include <string>

#include "core/zone_log.hpp"
#include "measure/results.hpp"

namespace salvo::bench {

using ZoneTimes = std::map<std::string, double>;  // milliseconds by the zone's name

// Adds the time that the last zone's thread spent outside parallel loops, each moment under its innermost zone.
// The zones are in the order in which they ended.
void add_serial_times(std::span<const ZoneRecord> zones, ZoneTimes& times);

// Times are the mean for a tick.
struct SerialShare {
  Job job;
  int threads = 0;
  double one_thread_ms = 0, threaded_ms = 0;
  ZoneTimes serial_ms;  // within threaded_ms
};

// Plays the same ticks on one thread and on several. An Error if their results differ.
SerialShare measure_serial_share(const Job& job, ivec2 size, int ticks);
std::string to_text(const SerialShare& share);

}  // namespace salvo::bench
