#include "sim/target_index.hpp"

#include <salvo/core/parallel.hpp>

namespace salvo {
namespace {

// The cells of a large target's entries along one axis: first, first + 2, ... last.
struct Tiles {
  Tiles(float center, float reach, float scale)
      : first(static_cast<int>((center - reach) * scale) - 1), last(static_cast<int>((center + reach) * scale) + 1) {}
  std::size_t count() const { return static_cast<std::size_t>(last - first) / 2 + 1; }
  int first, last;
};

}  // namespace

struct TargetIndex::Plan {
  Plan(const Circles& targets, float probe_reach)
      : reach(std::max(typical_reach(targets), probe_reach / 8)),
        cell(2 * (reach + probe_reach)),
        entries(targets.size) {
    const float scale = Grid::cells_per_pixel(cell);
    std::size_t spare = 2 * targets.size + 1024;
    for (std::uint32_t i = 0; i < targets.size; ++i) {
      if (targets.reach[i] <= reach) continue;
      const std::size_t tiles =
          Tiles(targets.x[i], targets.reach[i], scale).count() * Tiles(targets.y[i], targets.reach[i], scale).count();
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

TargetIndex::TargetIndex(const Side& side, const Circles& targets, float probe_reach)
    : TargetIndex(side, targets, Plan(targets, probe_reach)) {}

TargetIndex::TargetIndex(const Side& side, const Circles& targets, const Plan& plan)
    : reach(plan.reach), grid(plan.cell, plan.entries) {
  if (CollisionLog* log = collision_log()) log->cell_sizes.push_back(1 / grid.scale);
  Scratch<std::uint32_t> keys(plan.entries);
  Scratch<std::uint32_t> owners(plan.entries);
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < targets.size; ++i) {
    if (targets.reach[i] > plan.reach) continue;
    keys[count] = grid.key(grid.cell(targets.x[i]), grid.cell(targets.y[i]));
    owners[count++] = i;
  }
  for (const std::uint32_t i : plan.large) {
    const Tiles columns(targets.x[i], targets.reach[i], grid.scale);
    const Tiles rows(targets.y[i], targets.reach[i], grid.scale);
    for (int row = rows.first; row <= rows.last; row += 2) {
      for (int column = columns.first; column <= columns.last; column += 2) {
        keys[count] = grid.key(column, row);
        owners[count++] = i;
      }
    }
  }

  Scratch<Body> irregular;
  for (const std::uint32_t i : plan.giants) irregular.push_back(side.body(targets.slot[i]));
  if (grid.sort({keys.data(), count}) > fullest_cell) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (grid.starts[keys[i] + 1] - grid.starts[keys[i]] > fullest_cell) {
        irregular.push_back(side.body(targets.slot[owners[i]]));
      } else {
        keys[kept] = keys[i];
        owners[kept++] = owners[i];
      }
    }
    grid.sort({keys.data(), kept});
  }
  tree = BodyTree(std::move(irregular));

  const std::size_t entries = grid.arranged_size();
  const Scratch<std::uint32_t> arranged(entries);
  grid.arrange(owners.data(), arranged.data());
  bodies = Scratch<Body>(entries);
  for (Scratch<float>* array : {&x, &y, &reaches}) {
    *array = Scratch<float>(entries + vector_slack);
    std::fill_n(array->data() + entries, vector_slack, 0.0F);
  }
  parallel_for(entries, 2048, [&](std::size_t first, std::size_t last) {
    for (std::size_t entry = first; entry < last; ++entry) {
      const std::uint32_t i = arranged[entry];
      x[entry] = targets.x[i];
      y[entry] = targets.y[i];
      reaches[entry] = targets.reach[i];
      bodies[entry] = side.body(targets.slot[i]);
    }
  });
}

void TargetIndex::scan(std::uint32_t first, std::uint32_t last, const Body& probe, vec2 center, float probe_reach,
                       Scratch<Contact>& contacts) const {
  for (std::uint32_t entry = first; entry < last; ++entry) {
    const vec2 apart{x[entry] - center.x, y[entry] - center.y};
    const float touching = reaches[entry] + probe_reach;
    if (apart.x * apart.x + apart.y * apart.y > touching * touching) continue;
    const float time = time_of_hit(probe, bodies[entry]);
    if (time <= 1) contacts.push_back({time, bodies[entry].slot});
  }
}

bool TargetIndex::grid_contacts(const Body& probe, std::size_t most, Scratch<Contact>& contacts) const {
  contacts.shrink(0);
  const std::optional<Bounds> swept = swept_bounds(probe);
  if (!swept) return true;
  const vec2 center = (swept->min + swept->max) / 2.0F;
  const float probe_reach = length(swept->max - center);
  const ivec2 low{grid.cell(swept->min.x - reach), grid.cell(swept->min.y - reach)};
  const ivec2 high{grid.cell(swept->max.x + reach), grid.cell(swept->max.y + reach)};
  const std::uint64_t columns = std::max(high.x - low.x + 1, 2);
  const int rows = std::max(high.y - low.y + 1, 2);
  const std::uint32_t cells = grid.last_key + 1;
  if (columns * rows >= cells) {
    scan(0, grid.starts[cells], probe, center, probe_reach, contacts);
    return contacts.size() <= most;
  }
  for (int row = 0; row < rows && contacts.size() <= most; ++row) {
    const std::uint32_t first = grid.key(low.x, low.y + row);
    const auto last = static_cast<std::uint32_t>(first + columns);
    scan(grid.starts[first], grid.starts[std::min(last, cells)], probe, center, probe_reach, contacts);
    if (last > cells) scan(0, grid.starts[last - cells], probe, center, probe_reach, contacts);
  }
  return contacts.size() <= most;
}

}  // namespace salvo
