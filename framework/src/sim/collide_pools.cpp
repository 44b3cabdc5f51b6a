// Pool against pool. Hits are found on several threads, a batch of probes at a time, and reach the game on this one.
#include <atomic>
#include <salvo/core/parallel.hpp>
#include <salvo/core/profile.hpp>

#include "sim/hit_gate.hpp"
#include "sim/target_index.hpp"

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
Circles sample_probes(const Side& side, const Mask& mask, bool all) {
  const std::size_t stride = all ? 1 : mask.words.size() / 16 + 1;
  Circles circles(all ? mask.count() : 16 * word_slots);
  for (std::size_t w = 0; w < mask.words.size(); w += stride) {
    while (w + 1 < mask.words.size() && mask.words[w] == 0) ++w;
    circles.add(side, mask.first + w, {&mask.words[w], 1});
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

class Collision {
 public:
  Collision(const Group& first, const Group& second, const HitOptions& options, detail::OnPair on_hit)
      : first_(first.pool()),
        second_(second.pool()),
        options_(options),
        on_hit_(on_hit),
        gate_(options, first_, &second_),
        probes_(first.mask()),
        targets_(second.mask()) {}

  void run() {
    const std::size_t probe_count = probes_.count();
    const std::size_t target_count = targets_.count();
    if (probe_count == 0 || target_count == 0) return;
    // A few bullets in a large crowd are usually close together, and the rest of the crowd need not be indexed.
    const bool few = probe_count <= target_count;
    const Circles sample = sample_probes(probe_side(), probes_, few);
    const Side target_side(second_, options_.other_radius, options_.swept);
    Circles targets(target_count);
    targets.add(target_side, targets_.first, targets_.words, few ? bounds_of(sample) : Bounds{});
    if (targets.size == 0) return;
    TargetIndex index(target_side, targets, TargetIndex::typical_reach(sample));
    for (std::size_t w = 0; w < probes_.words.size(); w += batch_blocks * block_words) run_batch(index, w);
  }

 private:
  Side probe_side() const { return {first_, options_.radius, options_.swept}; }

  void run_batch(TargetIndex& index, std::size_t first_word) {
    const std::size_t words = std::min(batch_blocks * block_words, probes_.words.size() - first_word);
    const std::size_t blocks = (words + block_words - 1) / block_words;
    const Scratch<TargetIndex::Hit> hits(blocks * TargetIndex::block_hits);
    const Scratch<std::span<const TargetIndex::Hit>> listed(blocks);
    const Side side = probe_side();
    // Threads take chunks as they come free: one wakes late, and a crowd makes some blocks far slower than others.
    std::atomic<std::size_t> taken = 0;
    parallel_for(blocks, chunk_blocks, [&](std::size_t, std::size_t) {
      Circles probes(TargetIndex::block_probes);
      for (std::size_t first = 0; (first = taken.fetch_add(chunk_blocks)) < blocks;) {
        TargetIndex::Hit* out = &hits[first * TargetIndex::block_hits];
        for (std::size_t block = first; block < std::min(first + chunk_blocks, blocks); ++block) {
          const std::size_t w = first_word + block * block_words;
          probes.size = 0;
          probes.add(side, probes_.first + w, {&probes_.words[w], std::min(block_words, probes_.words.size() - w)});
          listed[block] = {out, index.list_hits(side, probes, out)};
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
      }
    }
  }

  void search(TargetIndex& index, Slot probe) {
    const Body body = probe_side().body(probe);
    Scratch<Contact> contacts;
    index.grid_contacts(body, ~std::size_t{0}, contacts);
    BodyTree::Search search(index.tree, second_);
    search.begin(body, contacts);
    while (first_.alive(probe)) {
      const std::optional<Contact> contact = search.next();
      if (!contact) return;
      deliver(probe, *contact);
    }
  }

  void deliver(Slot probe, Contact contact) {
    if (!second_.alive(contact.slot)) return;
    // Within one pool, a pair that is on both sides both ways round is left to its lower slot.
    if (&first_ == &second_ && contact.slot <= probe && holds(probes_, contact.slot) && holds(targets_, probe)) return;
    if (gate_.admit(probe, contact.slot)) on_hit_(probe, contact.slot, contact.time);
  }

  PoolBase& first_;
  PoolBase& second_;
  const HitOptions& options_;
  detail::OnPair on_hit_;
  HitGate gate_;
  Mask probes_, targets_;
};

}  // namespace

void detail::collide(const Group& first, const Group& second, const HitOptions& options, OnPair on_hit) {
  const Zone zone("collide");
  if (CollisionLog* log = collision_log()) {
    log->sides.push_back({&first.pool(), options.radius});
    log->sides.push_back({&second.pool(), options.other_radius});
  }
  Collision(first, second, options, on_hit).run();
}

}  // namespace salvo
