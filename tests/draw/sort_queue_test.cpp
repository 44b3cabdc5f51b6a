#include "draw/sort_queue.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <salvo/core/random.hpp>
#include <salvo/detail/parallel.hpp>

namespace salvo {
namespace {

// Runs of a pool with unused room between them, and single sprites. Each record's x is its number.
std::vector<Record> add_runs_and_singles(SortQueue& queue) {
  Random random(1);
  std::vector<Record> added;
  const auto next = [&] {
    Record record{};
    record.x = static_cast<float>(added.size());
    record.y = static_cast<float>(random.whole(-5000, 5000)) / 7;
    return added.emplace_back(record);
  };
  for (const std::size_t count : {90'000, 0, 3, 20'000, 50'000}) {
    const std::span<Record> run(queue.room(count + 9), count);
    std::ranges::generate(run, next);
    queue.add(run);
    const Record single = next();
    *queue.add(single.y) = single;
  }
  return added;
}

TEST(SortQueue, SortsStablyOnAnyThreadCount) {
  SortQueue queue;
  for (const int thread_count : {1, 2, 16}) {
    set_threads(thread_count);
    queue.clear();
    std::vector<Record> expected = add_runs_and_singles(queue);
    std::multimap<float, Record> by_y;  // equal keys stay in the order of their insertion
    for (const Record& record : expected) by_y.emplace(record.y, record);
    std::ranges::transform(by_y, expected.begin(), [](const auto& entry) { return entry.second; });
    std::vector<Record> sorted(queue.size());
    queue.sort();
    queue.copy(0, sorted);
    EXPECT_TRUE(std::ranges::equal(sorted, expected, {}, &Record::x, &Record::x)) << thread_count;
  }
  set_threads(0);
}

}  // namespace
}  // namespace salvo
