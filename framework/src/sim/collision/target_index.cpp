#include "sim/collision/target_index.hpp"

#include <salvo/detail/parallel.hpp>

namespace salvo {
namespace {

constexpr std::size_t build_grain = 8192;

// The windows that overlap a large target start at these cells.
struct Tiles {
  Tiles(const Circles& targets, std::size_t i, float scale)
      : first((vec2(targets.x[i], targets.y[i]) - targets.reach[i]) * scale),
        last((vec2(targets.x[i], targets.y[i]) + targets.reach[i]) * scale) {
    first -= 1;
    last.x += 1;
  }
  std::size_t count() const {
    return (static_cast<std::size_t>(last.x - first.x) / 2 + 1) * (static_cast<std::size_t>(last.y - first.y) + 1);
  }
  ivec2 first, last;
};

// Entries before they are sorted.
struct Entries {
  explicit Entries(std::size_t room) : keys(room), packed_circles(room), owners(room) {}
  void put(std::size_t at, std::uint32_t key, std::uint32_t packed_circle, std::uint32_t owner) const {
    keys[at] = key;
    packed_circles[at] = packed_circle;
    owners[at] = owner;
  }
  Scratch<std::uint32_t> keys, packed_circles, owners;
};

}  // namespace

struct TargetIndex::Plan {
  Plan(const Circles& targets, float probe_reach)
      : reach(std::max(typical_reach(targets), probe_reach / 8)),
        cell(2 * (reach + probe_reach)),
        entries(2 * targets.size) {
    std::size_t spare = 4 * targets.size + 2048;
    for (std::uint32_t i = 0; i < targets.size; ++i) {
      if (targets.reach[i] <= reach) continue;
      const std::size_t tiles = Tiles(targets, i, Grid::cells_per_pixel(cell)).count();
      (tiles <= spare ? large : giants).push_back(i);
      if (tiles > spare) continue;
      spare -= tiles;
      entries += tiles;
    }
  }

  float reach, cell;
  std::size_t entries;  // at most
  Scratch<std::uint32_t> large, giants;
};

float TargetIndex::typical_reach(const Circles& circles) {
  std::array<float, 63> sample;
  const std::size_t count = std::min(circles.size, sample.size());
  if (count == 0) return 0;
  for (std::size_t i = 0; i < count; ++i) sample[i] = circles.reach[i * circles.size / count];
  const std::size_t rank = (count - 1) * 85 / 100;
  std::nth_element(sample.begin(), sample.begin() + rank, sample.begin() + count);
  float reach = sample[rank];
  for (std::size_t i = rank; i < count; ++i) {
    if (sample[i] <= 1.5F * sample[rank]) reach = std::max(reach, sample[i]);
  }
  return reach * 1.02F;
}

TargetIndex::TargetIndex(const BodyReader& reader, const Circles& targets, float probe_reach)
    : TargetIndex(reader, targets, Plan(targets, probe_reach)) {}

TargetIndex::TargetIndex(const BodyReader& reader, const Circles& targets, const Plan& plan)
    : reach(plan.reach), grid(plan.cell, plan.entries / 2), bodies(targets.size) {
  if (CollisionLog* log = collision_log()) log->cell_sizes.push_back(1 / grid.scale);
  const Entries entries(plan.entries + 2 * vector_slack);
  parallel_for(words_for(targets.size), build_grain / word_slots, [&](std::size_t first_word, std::size_t last_word) {
    const std::size_t first = first_word * word_slots;
    const std::size_t last = std::min(last_word * word_slots, targets.size);
    enter(targets, first, last, entries.keys.data(), entries.packed_circles.data(), entries.owners.data());
    std::transform(&targets.slot[first], &targets.slot[last], &bodies[first],
                   [reader](Slot slot) { return reader.body(slot); });
  });
  std::size_t count = 2 * targets.size;
  for (const std::uint32_t i : plan.large) {
    const Tiles tiles(targets, i, grid.scale);
    for (int row = tiles.first.y; row <= tiles.last.y; ++row) {
      for (int column = tiles.first.x; column <= tiles.last.x; column += 2) {
        const std::uint32_t place = (column & 7) * cell_units << x_shift | (row & 7) * cell_units << y_shift;
        entries.put(count++, grid.key(column, row), place | widest_radius, i);  // near to every probe that sees it
      }
    }
  }

  Scratch<Body> irregular;
  for (const std::uint32_t i : plan.giants) irregular.push_back(bodies[i]);
  if (grid.sort({entries.keys.data(), count}) > fullest_cell) {
    const Scratch<bool> crowded(targets.size);
    std::ranges::fill(crowded, false);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t neighbours = grid.starts[entries.keys[i] + 1] - grid.starts[entries.keys[i]];
      if (neighbours > fullest_cell && !std::exchange(crowded[entries.owners[i]], true))
        irregular.push_back(bodies[entries.owners[i]]);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (!crowded[entries.owners[i]])
        entries.put(kept++, entries.keys[i], entries.packed_circles[i], entries.owners[i]);
    }
    grid.sort({entries.keys.data(), kept});
  }
  tree = BodyTree(std::move(irregular));

  packed_circles = Scratch<std::uint32_t>(grid.order.size() + vector_slack);
  owners = Scratch<std::uint32_t>(grid.order.size());
  std::fill_n(&packed_circles[owners.size()], vector_slack, 0);
  parallel_for(owners.size(), 2 * build_grain, [&](std::size_t first, std::size_t last) {
    grid.arrange(entries.packed_circles.data(), first, last, packed_circles.data());
    grid.arrange(entries.owners.data(), first, last, owners.data());
  });
}

void TargetIndex::scan(std::uint32_t first, std::uint32_t last, const Body& probe, Scratch<Contact>& contacts) const {
  for (std::uint32_t entry = first; entry < last; ++entry) {
    const Body& target = bodies[owners[entry]];
    const float time = time_of_hit(probe, target);
    if (time <= 1) contacts.push_back({time, target.slot});
  }
}

bool TargetIndex::grid_contacts(const Body& probe, std::size_t most, Scratch<Contact>& contacts) const {
  contacts.shrink(0);
  const std::optional<Bounds> swept = swept_bounds(probe);
  if (!swept) return true;
  const ivec2 low{grid.cell(swept->min.x - reach), grid.cell(swept->min.y - reach)};
  const ivec2 high{grid.cell(swept->max.x + reach), grid.cell(swept->max.y + reach)};
  const std::uint64_t columns = std::max(high.x - low.x + 1, 2);
  const int rows = high.y - low.y + 1;
  const std::uint32_t cells = grid.last_key + 1;
  if (columns * rows >= cells) {
    scan(0, grid.starts[cells], probe, contacts);
    return contacts.size() <= most;
  }
  for (int row = 0; row < rows && contacts.size() <= most; row += 2) {
    const std::uint32_t first = grid.key(low.x, low.y + row);
    const auto last = static_cast<std::uint32_t>(first + columns);
    scan(grid.starts[first], grid.starts[std::min(last, cells)], probe, contacts);
    if (last > cells) scan(0, grid.starts[last - cells], probe, contacts);
  }
  return contacts.size() <= most;
}

}  // namespace salvo
