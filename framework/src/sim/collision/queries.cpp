// Queries about one shape or point. One vector pass over the pool costs less than building any index.
#include <salvo/detail/parallel.hpp>
#include <salvo/detail/tick_context.hpp>

#include "sim/collision/hit_gate.hpp"
#include "sim/shapes/form_kernels.hpp"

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

// One shape against the entities of a pool, where either side may be turned.
struct Probe {
  Probe(const Shape& shape, bool swept)
      : body(body_of(shape, swept)), form(form_of(shape, swept)), turned(is_turned(shape)) {}

  float time_of(const Body& own, const Body& entity, const FormReader& forms) const {
    return turned || forms.any ? time_of_hit(own, form, entity, forms.form(entity.slot)) : time_of_hit(own, entity);
  }
  // All that it touches. Where shapes turn, some that it just misses are among them.
  Mask near(Mask candidates, const BodyReader& reader, const FormReader& forms) const {
    if (!turned && !forms.any) return touched(candidates, reader, body);
    drop_misses(reader, forms, body, form, candidates.first, candidates.words);
    return candidates;
  }

  Body body;
  Form form;
  bool turned;
};

// Adds those that strayed into the probe in the last tick, unless that was reported or is about to be.
void add_stray_contacts(PoolBase& pool, const Mask& entities, const BodyReader& reader, const Probe& probe,
                        const HitOptions& options, Scratch<Contact>& contacts) {
  Probe resting = probe;
  resting.body.step_x = resting.body.step_y = resting.form.turn = 0;
  LastPaths last(pool, options.radius);
  const FormReader forms(pool, options.radius, true), last_forms = FormReader::at_start(pool, options.radius);
  const auto last_time = [&](const Body& own, const Body& entity) { return resting.time_of(own, entity, last_forms); };
  for (const Slot slot : resting.near(last_tick_entities(pool, entities, true), last.real(), last_forms).slots()) {
    const bool hits_now = probe.time_of(probe.body, reader.body(slot), forms) <= 1;
    if (!hits_now && is_stray_hit({resting.body, resting.body}, last.move(slot), last_time))
      contacts.push_back({0, slot});
  }
}

void report_in_order(const Group& entities, const Probe& probe, const HitOptions& options, bool swept,
                     detail::OnSlot on_hit) {
  PoolBase& pool = entities.pool();
  if (swept) pool.begin_sweep();
  HitGate gate(options, pool, nullptr);
  const BodyReader reader(pool, options.radius, swept);
  const FormReader forms(pool, options.radius, swept);
  Mask candidates = armed(entities);
  Scratch<Contact> contacts;
  if (swept && pool.paths().has_strays()) add_stray_contacts(pool, candidates, reader, probe, options, contacts);
  for (const Slot slot : probe.near(std::move(candidates), reader, forms).slots()) {
    if (const float time = probe.time_of(probe.body, reader.body(slot), forms); time <= 1)
      contacts.push_back({time, slot});
  }
  if (!std::is_sorted(contacts.begin(), contacts.end())) std::sort(contacts.begin(), contacts.end());
  for (const Contact& contact : contacts) {
    if (pool.alive(contact.slot) && gate.admit(contact.slot) && !on_hit(contact.slot, contact.time)) return;
  }
}

}  // namespace

void detail::collide(const Group& entities, const Shape& shape, const HitOptions& options, OnSlot on_hit) {
  HitOptions asked = options;
  const float grazing = options.memory && options.radius ? std::abs(*std::exchange(asked.radius, std::nullopt)) : 0;
  Shape gliding = shape;
  if (shape.moved == vec2(0) && shape.velocity == vec2(0)) gliding.moved = TickContext::glide_to(shape.center);
  if (CollisionLog* log = collision_log()) {
    log->pools.push_back({&entities.pool(), asked.radius});
    log->shapes.emplace_back(shape).radius = std::abs(shape.radius) + grazing;
  }
  Probe probe(gliding, asked.swept);
  probe.body.radius += grazing;
  report_in_order(entities, probe, asked, asked.swept, on_hit);
  if (asked.swept) TickContext::note_swept_shape(shape.center);
}

void detail::cast(const Group& entities, vec2 from, vec2 to, float radius, const HitOptions& options, OnSlot on_hit) {
  Probe probe({from, radius}, false);
  probe.body.step_x = to.x - from.x;
  probe.body.step_y = to.y - from.y;
  report_in_order(entities, probe, options, false, on_hit);
}

Mask detail::within(const View& entities, const Shape& shape) {
  Probe probe(shape, false);
  // "Everything, however far" is a fair thing to ask.
  for (float* size : {&probe.body.radius, &probe.body.half_x, &probe.body.half_y})
    *size = std::min(*size, collision_limit);
  const BodyReader reader(entities.pool(), {}, false);
  const FormReader forms(entities.pool(), {}, false);
  Mask found = probe.near(entities.mask(), reader, forms);
  if (!probe.turned && !forms.any) return found;
  parallel_for(found.words.size(), 200, [&](std::size_t first, std::size_t last) {
    for (std::size_t w = first; w < last; ++w) {
      for_each_slot(found.first + w, found.words[w], [&](Slot slot) {
        if (probe.time_of(probe.body, reader.body(slot), forms) > 1) found.words[w] &= ~slot_bit(slot);
      });
    }
  });
  return found;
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
