// Pool against pool. Hits are found on several threads, a batch of probes at a time, and reach the game on this one.
#include <atomic>
#include <salvo/core/error.hpp>
#include <salvo/core/profile.hpp>
#include <salvo/detail/parallel.hpp>

#include "sim/collision/hit_gate.hpp"
#include "sim/collision/target_index.hpp"
#include "sim/shapes/form_kernels.hpp"
#include "sim/shapes/turned_pairs.hpp"

namespace salvo {
namespace {

// A batch bounds the memory for hits. It is the same for any thread count, because the game may change later probes.
constexpr std::size_t batch_blocks = 512;
constexpr std::size_t chunk_blocks = 8;
constexpr std::size_t block_words = TargetIndex::block_words;

bool holds(const Mask& mask, Slot slot) {
  const std::size_t index = slot / word_slots - mask.first;
  return index < mask.words.size() && (mask.words[index] & slot_bit(slot)) != 0;
}

// All of them if they are few, and otherwise some from all over the pool.
Circles sample_probes(const BodyReader& reader, const Mask& mask, bool all) {
  const std::size_t stride = all ? 1 : mask.words.size() / 16 + 1;
  Circles circles(all ? mask.count() : 16 * word_slots);
  for (std::size_t w = 0; w < mask.words.size(); w += stride) {
    while (w + 1 < mask.words.size() && mask.words[w] == 0) ++w;
    circles.add(reader, mask.first + w, {&mask.words[w], 1});
  }
  return circles;
}

Bounds bounds_of(const Circles& circles) {
  Bounds bounds{vec2(forever), vec2(-forever)};
  for (std::size_t i = 0; i < circles.size; ++i) {
    bounds.min = {std::min(bounds.min.x, circles.x[i] - circles.reach[i]),
                  std::min(bounds.min.y, circles.y[i] - circles.reach[i])};
    bounds.max = {std::max(bounds.max.x, circles.x[i] + circles.reach[i]),
                  std::max(bounds.max.y, circles.y[i] + circles.reach[i])};
  }
  return bounds;
}

// One side of a search for pairs.
struct SearchedPool {
  PoolBase& pool;
  const Mask& entities;
  FunctionRef<BodyReader()> reader;  // asked again after the game has been called, which may have moved the columns
};

// Reports each probe's hits among the targets, in order, until `on_hit` returns false.
class PairSearch {
 public:
  PairSearch(const SearchedPool& probes, const SearchedPool& targets, detail::OnPair on_hit)
      : first_(probes.pool),
        second_(targets.pool),
        probes_(probes.entities),
        targets_(targets.entities),
        probe_reader_(probes.reader),
        target_reader_(targets.reader),
        on_hit_(on_hit) {}

  // False if it was stopped.
  bool run() {
    const std::size_t probe_count = probes_.count();
    const std::size_t target_count = targets_.count();
    if (probe_count == 0 || target_count == 0) return true;
    // A few bullets in a large crowd are usually close together, and the rest of the crowd need not be indexed.
    const bool few = probe_count <= target_count;
    const Circles sample = sample_probes(probe_reader_(), probes_, few);
    const BodyReader target_reader = target_reader_();
    Circles targets(target_count);
    targets.add(target_reader, targets_.first, targets_.words, few ? bounds_of(sample) : Bounds{});
    if (targets.size == 0) return true;
    TargetIndex index(target_reader, targets, TargetIndex::typical_reach(sample));
    for (std::size_t w = 0; w < probes_.words.size() && going_; w += batch_blocks * block_words) run_batch(index, w);
    return going_;
  }

 private:
  void run_batch(TargetIndex& index, std::size_t first_word) {
    const std::size_t words = std::min(batch_blocks * block_words, probes_.words.size() - first_word);
    const std::size_t blocks = (words + block_words - 1) / block_words;
    const Scratch<TargetIndex::Hit> hits(blocks * TargetIndex::block_hits);
    const Scratch<std::span<const TargetIndex::Hit>> listed(blocks);
    const std::size_t first_slot = (probes_.first + first_word) * word_slots;
    first_.continue_sweep(first_slot, first_slot + words * word_slots);
    const BodyReader reader = probe_reader_();
    // Threads take chunks as they come free: one wakes late, and a crowd makes some blocks far slower than others.
    std::atomic<std::size_t> taken = 0;
    parallel_for(blocks, chunk_blocks, [&](std::size_t, std::size_t) {
      Circles probes(TargetIndex::block_probes);
      for (std::size_t first = 0; (first = taken.fetch_add(chunk_blocks)) < blocks;) {
        TargetIndex::Hit* out = &hits[first * TargetIndex::block_hits];
        for (std::size_t block = first; block < std::min(first + chunk_blocks, blocks); ++block) {
          const std::size_t w = first_word + block * block_words;
          probes.size = 0;
          probes.add(reader, probes_.first + w, {&probes_.words[w], std::min(block_words, probes_.words.size() - w)});
          listed[block] = {out, index.list_hits(reader, probes, out)};
          out += listed[block].size();
        }
      }
    });
    for (const auto& block : listed) {
      for (const TargetIndex::Hit& hit : block) {
        if (!first_.alive(hit.probe)) continue;
        if (hit.contact.slot == TargetIndex::unlisted) {
          search(index, hit.probe);
        } else {
          deliver(hit.probe, hit.contact);
        }
        if (!going_) return;
      }
    }
  }

  void search(TargetIndex& index, Slot probe) {
    first_.continue_sweep(probe, probe + 1);
    const Body body = probe_reader_().body(probe);
    Scratch<Contact> contacts;
    index.grid_contacts(body, ~std::size_t{0}, contacts);
    BodyTree::Search search(index.tree, second_);
    search.begin(body, contacts);
    while (going_ && first_.alive(probe)) {
      const std::optional<Contact> contact = search.next();
      if (!contact) return;
      deliver(probe, *contact);
    }
  }

  void deliver(Slot probe, Contact contact) {
    if (second_.alive(contact.slot)) going_ = on_hit_(probe, contact.slot, contact.time);
  }

  PoolBase& first_;
  PoolBase& second_;
  const Mask& probes_;
  const Mask& targets_;
  FunctionRef<BodyReader()> probe_reader_, target_reader_;
  detail::OnPair on_hit_;
  bool going_ = true;
};

// The hits on the real paths of the last tick that its queries did not see; see Paths.
class StrayHits {
 public:
  StrayHits(const PoolShapes& first, const PoolShapes& second, const HitOptions& options)
      : first_(first),
        second_(second),
        swept_(options.swept),
        first_paths_(first.pool, options.radius),
        second_paths_(second.pool, options.other_radius) {}

  bool possible() const {
    const detail::Paths &a = first_.pool.paths(), &b = second_.pool.paths();
    return swept_ && a.was_swept() && b.was_swept() && (a.has_strays() || b.has_strays());
  }

  bool has(Slot i, Slot j) {
    if (!first_.pool.paths().strayed(i) && !second_.pool.paths().strayed(j)) return false;
    if (i >= first_.pool.first_newcomer() || j >= second_.pool.first_newcomer()) return false;
    return is_stray_hit(first_paths_.move(i), second_paths_.move(j), [&](const Body& a, const Body& b) {
      return turned() ? time_of_hit(a, first_.last_form(i), b, second_.last_form(j)) : time_of_hit(a, b);
    });
  }

  // False if `on_hit` stopped it.
  bool report(detail::OnPair on_hit) {
    const auto on_pair = [&](Slot i, Slot j, float time) {
      return (time == 0 && !turned()) || !has(i, j) || on_hit(i, j, 0);
    };
    const auto search = [&](bool first_strays, bool second_strays) {
      const Mask probes = last_tick_entities(first_.pool, first_.entities, first_strays);
      const Mask targets = last_tick_entities(second_.pool, second_.entities, second_strays);
      return PairSearch({first_.pool, probes, [&] { return first_.bounded(first_paths_.real()); }},
                        {second_.pool, targets, [&] { return second_.bounded(second_paths_.real()); }}, on_pair)
          .run();
    };
    const bool a = first_.pool.paths().has_strays(), b = second_.pool.paths().has_strays();
    return (!a || !b || search(true, true)) && (!a || search(true, false)) && (!b || search(false, true));
  }

 private:
  bool turned() const { return first_.turned() || second_.turned(); }

  const PoolShapes& first_;
  const PoolShapes& second_;
  bool swept_;
  LastPaths first_paths_, second_paths_;
};

}  // namespace

void detail::collide(const Group& first, const Group& second, const HitOptions& options, OnPair on_hit) {
  const Zone zone("collide");
  if (CollisionLog* log = collision_log()) {
    log->pools.push_back({&first.pool(), options.radius});
    log->pools.push_back({&second.pool(), options.other_radius});
  }
  PoolBase &a = first.pool(), &b = second.pool();
  if (!has_shapes(a, options.radius) && !has_shapes(b, options.other_radius)) {
    fail(
        "collide() between two pools of points would never find a hit: "
        "add Radius or Box to the list in either Pool<...>, or pass {{.radius = 4}}");
  }
  const auto begin_sweep = [&] {
    a.begin_sweep();
    b.begin_sweep();
  };
  if (options.swept) begin_sweep();
  HitGate gate(options, a, &b);
  const Mask probes = armed(first), targets = armed(second);
  PoolShapes probe_shapes(a, probes, options.radius, options.swept);
  PoolShapes target_shapes(b, targets, options.other_radius, options.swept);
  const auto filtered = [&](Slot i, Slot j, float time) {
    // Within one pool, a pair that is on both sides both ways round is left to its lower slot.
    if (&a == &b && j <= i && holds(probes, j) && holds(targets, i)) return true;
    return !gate.admit(i, j) || on_hit(i, j, time);
  };
  const OnPair on_pair = &a == &b || options.memory ? OnPair(filtered) : on_hit;
  const auto probe_reader = [&] { return probe_shapes.bounded({a, options.radius, options.swept}); };
  const auto target_reader = [&] { return target_shapes.bounded({b, options.other_radius, options.swept}); };
  const SearchedPool probing{a, probes, probe_reader}, targeted{b, targets, target_reader};
  StrayHits strays(probe_shapes, target_shapes, options);
  const bool strayed = strays.possible();
  if (strayed && !strays.report(on_pair)) return;
  if (strayed) begin_sweep();  // the callback may have changed either pool
  const auto on_other_pair = [&](Slot i, Slot j, float time) { return strays.has(i, j) || on_pair(i, j, time); };
  const OnPair on_new_pair = strayed ? OnPair(on_other_pair) : on_pair;
  const auto search = [&](OnPair on_found) { PairSearch(probing, targeted, on_found).run(); };
  if (!probe_shapes.turned() && !target_shapes.turned()) return search(on_new_pair);
  report_turned_hits(probe_shapes, target_shapes, search, on_new_pair);
}

}  // namespace salvo
