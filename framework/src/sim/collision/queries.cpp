// Queries about one shape or point. One vector pass over the pool costs less than building any index.
#include <salvo/detail/parallel.hpp>
#include <salvo/detail/tick_context.hpp>

#include "sim/collision/body.hpp"
#include "sim/collision/hit_gate.hpp"

namespace salvo {
namespace {

constexpr std::size_t scanned_words = 16;

// Calls visit(circles) for each block of the mask's entities that touch `near`, which it may narrow as it goes.
template <class Visit>
void scan(const BodyReader& reader, const Mask& mask, std::size_t first, std::size_t last, const Bounds& near,
          const Visit& visit) {
  Circles circles(scanned_words * word_slots);
  for (std::size_t w = first; w < last; w += scanned_words) {
    circles.size = 0;
    circles.add(reader, mask.first + w, {&mask.words[w], std::min(scanned_words, last - w)}, near);
    visit(circles);
  }
}

// Narrows the entities down to those that the probe touches.
Mask touched(const Mask& candidates, const BodyReader& reader, const Body& probe) {
  Mask found{Scratch<Word>(candidates.words.size()), candidates.first};
  std::ranges::fill(found.words, 0);
  const std::optional<Bounds> near = swept_bounds(probe);
  if (!near) return found;
  parallel_for(found.words.size(), 400, [&](std::size_t first, std::size_t last) {
    scan(reader, candidates, first, last, *near, [&](const Circles& circles) {
      for (const Slot slot : std::span(circles.slot.data(), circles.size)) {
        const Word hit = time_of_hit(probe, reader.body(slot)) <= 1 ? 1 : 0;
        found.words[slot / word_slots - found.first] |= hit << (slot % word_slots);
      }
    });
  });
  return found;
}

// Adds those that strayed into the probe in the last tick, unless that was reported or is about to be.
void add_stray_contacts(PoolBase& pool, const Mask& entities, const BodyReader& reader, const Body& probe,
                        const HitOptions& options, Scratch<Contact>& contacts) {
  Body resting = probe;
  resting.step_x = resting.step_y = 0;
  LastPaths last(pool, options.radius);
  for (const Slot slot : touched(last_tick_entities(pool, entities, true), last.real(), resting).slots()) {
    const bool hits_now = time_of_hit(probe, reader.body(slot)) <= 1;
    if (!hits_now && is_stray_hit({resting, resting}, last.move(slot))) contacts.push_back({0, slot});
  }
}

void report_in_order(const Group& entities, const Body& probe, const HitOptions& options, bool swept,
                     detail::OnSlot on_hit) {
  PoolBase& pool = entities.pool();
  if (swept) pool.begin_sweep();
  HitGate gate(options, pool, nullptr);
  const BodyReader reader(pool, options.radius, swept);
  const Mask candidates = entities.mask();
  Scratch<Contact> contacts;
  if (swept && pool.paths().has_strays()) add_stray_contacts(pool, candidates, reader, probe, options, contacts);
  for (const Slot slot : touched(candidates, reader, probe).slots())
    contacts.push_back({time_of_hit(probe, reader.body(slot)), slot});
  if (!std::is_sorted(contacts.begin(), contacts.end())) std::sort(contacts.begin(), contacts.end());
  for (const Contact& contact : contacts) {
    if (pool.alive(contact.slot) && gate.admit(contact.slot) && !on_hit(contact.slot, contact.time)) return;
  }
}

Body body_of(const Shape& shape, bool swept) {
  const vec2 step = swept ? shape.moved + shape.velocity * tick_seconds : vec2(0);
  const vec2 start = swept ? shape.center - shape.moved : shape.center;
  return {
      start.x, start.y, step.x, step.y, std::abs(shape.box.x) / 2, std::abs(shape.box.y) / 2, std::abs(shape.radius),
      0};
}

}  // namespace

void detail::collide(const Group& entities, const Shape& shape, const HitOptions& options, OnSlot on_hit) {
  Shape probe = shape;
  HitOptions asked = options;
  if (options.memory && options.radius) {  // grazing
    probe.radius = std::abs(shape.radius) + std::abs(*options.radius);
    asked.radius.reset();
  }
  if (CollisionLog* log = collision_log()) {
    log->pools.push_back({&entities.pool(), asked.radius});
    log->shapes.push_back(probe);
  }
  if (shape.moved == vec2(0) && shape.velocity == vec2(0)) probe.moved = TickContext::glide_to(shape.center);
  report_in_order(entities, body_of(probe, asked.swept), asked, asked.swept, on_hit);
  if (asked.swept) TickContext::note_swept_shape(shape.center);
}

void detail::cast(const Group& entities, vec2 from, vec2 to, float radius, const HitOptions& options, OnSlot on_hit) {
  report_in_order(entities, {from.x, from.y, to.x - from.x, to.y - from.y, 0, 0, std::abs(radius), 0}, options, false,
                  on_hit);
}

Mask detail::within(const View& entities, const Shape& shape) {
  Body probe = body_of(shape, false);
  // "Everything, however far" is a fair thing to ask.
  for (float* size : {&probe.radius, &probe.half_x, &probe.half_y}) *size = std::min(*size, collision_limit);
  return touched(entities.mask(), BodyReader(entities.pool(), {}, false), probe);
}

Mask detail::nearest(const View& entities, vec2 point, std::size_t count, float range) {
  Mask mask = entities.mask();
  Scratch<Contact> best;  // a heap by squared distance, with the farthest on top
  Contact worst{range * range, no_slot};
  Bounds near{point - range, point + range};
  const auto consider = [&](const Circles& circles) {
    for (std::size_t i = 0; i < circles.size; ++i) {
      const vec2 apart{circles.x[i] - point.x, circles.y[i] - point.y};
      const Contact contact{apart.x * apart.x + apart.y * apart.y, circles.slot[i]};
      if (!(contact.time <= worst.time) || !(contact < worst)) continue;
      if (best.size() == count) {
        std::pop_heap(best.begin(), best.end());
        best.shrink(count - 1);
      }
      best.push_back(contact);
      std::push_heap(best.begin(), best.end());
      if (best.size() == count) worst = best[0];
    }
    const float reach = std::sqrt(worst.time) * 1.001F;
    near = {point - reach, point + reach};
  };
  if (count > 0) scan(BodyReader(entities.pool(), 0.0F, false), mask, 0, mask.words.size(), near, consider);
  std::ranges::fill(mask.words, 0);
  for (const Contact& contact : best) mask.words[contact.slot / word_slots - mask.first] |= slot_bit(contact.slot);
  return mask;
}

}  // namespace salvo
