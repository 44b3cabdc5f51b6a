// Pool against pool, where shapes turn. The broad phase sees only circles that bound them.
#pragma once

#include "sim/shapes/form.hpp"

namespace salvo {

// One side of a query. It costs nothing for a pool of upright shapes.
class PoolShapes {
 public:
  PoolShapes(PoolBase& of, const Mask& among, std::optional<float> same_radius, bool swept);

  bool turned() const { return turned_; }
  // For the broad phase: the same paths, with circles in place of turned shapes.
  BodyReader bounded(BodyReader reader) const {
    if (!turned_) return reader;
    reader.radii = radii_.data();
    reader.box = nullptr;
    return reader;
  }

  // The exact shapes, good until the game is called.
  struct Readers {
    BodyReader bodies;
    FormReader forms;
  };
  const Readers& readers();

  // As it lay in the last tick, for stray hits.
  Form last_form(Slot slot) const { return FormReader::at_start(pool, same_radius_).form(slot); }

  PoolBase& pool;
  const Mask& entities;

 private:
  std::optional<float> same_radius_;
  bool swept_, turned_;
  Scratch<float> radii_;
  std::optional<Readers> readers_;
  std::tuple<std::size_t, const float*, const float*> storage_;  // what the readers were made for
};

// Reports the hits in the order that `collide` promises. `search` does the same for the bounded shapes.
void report_turned_hits(PoolShapes& probes, PoolShapes& targets, FunctionRef<void(detail::OnPair)> search,
                        detail::OnPair on_hit);

}  // namespace salvo
