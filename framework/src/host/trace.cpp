#include "host/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "runtime/fields/value_text.hpp"

namespace salvo {

std::string trace_json(std::span<const ZoneRecord> zones) {
  const std::int64_t first = zones.empty() ? 0 : std::ranges::min(zones, {}, &ZoneRecord::start_ns).start_ns;
  std::string text = R"({"displayTimeUnit": "ms", "traceEvents": [)";
  const auto out = std::back_inserter(text);
  std::set<int> threads;
  for (const ZoneRecord& zone : zones) {
    text += threads.empty() ? "\n" : ",\n";
    if (threads.insert(zone.thread).second) {
      fmt::format_to(out, R"({{"name": "thread_name", "ph": "M", "pid": 1, "tid": {}, "args": {{"name": "{}"}}}},{})",
                     zone.thread + 1, zone.thread == 0 ? "main" : fmt::format("thread {}", zone.thread), '\n');
    }
    fmt::format_to(out, R"({{"name": {}, "ph": "X", "pid": 1, "tid": {}, "ts": {:.3f}, "dur": {:.3f}}})",
                   quoted_text(zone.name), zone.thread + 1, static_cast<double>(zone.start_ns - first) / 1e3,
                   static_cast<double>(zone.end_ns - zone.start_ns) / 1e3);
  }
  return text + "\n]}\n";
}

}  // namespace salvo
