#pragma once

#include <vector>

#include "draw/arena.hpp"
#include "draw/sort_queue.hpp"
#include "draw/strip_vertex.hpp"

namespace salvo {

// The batches of one layer, in drawing order.
class Layer {
 public:
  Layer(int order, Arena& arena) : order_(order), arena_(arena) {}

  int order() const { return order_; }
  void reset();
  void use(const BatchState& state);  // for what follows
  void sort_by_y(bool on);
  bool sorts() const { return sorts_; }

  bool has_room() const { return next_ != end_; }  // for `add` to call nothing
  // `depth` is the y that it sorts by. Inlined, the record goes from registers to its place.
  [[gnu::always_inline]] void add(Record record, unsigned features, float depth) {
    Record* const place = has_room() ? next_++ : slow_place(depth);
    open_.features |= features;
    place->x = record.x;
    place->y = record.y;
    place->look = record.look;
    place->tint = record.tint;
    place->scale_x = record.scale_x;
    place->scale_y = record.scale_y;
  }

  // The next records, for a caller that writes up to `count` and then says how many it keeps. Null if there is no room.
  Record* room_for(std::ptrdiff_t count) const { return end_ - next_ >= count ? next_ : nullptr; }
  void keep(std::size_t count, unsigned features) {
    next_ += count;
    open_.features |= features;
  }

  // Records in bulk. Without sorting they go into the arena, as a batch; with it, into room here.
  void add(Batch batch);
  Record* waiting_room(std::size_t count) { return queue_.room(count); }
  void enqueue(std::span<const Record> records, unsigned features);

  // It keeps its own state. In a layer that sorts, it goes beneath all that is waiting.
  void add_backdrop(const Batch& batch);

  // Triangles, for StripWriter: it fills some of the room, and then adds what lies before `end`.
  struct VertexRoom {
    StripVertex *next = nullptr, *end = nullptr;
  };
  VertexRoom vertex_room() const { return vertices_; }
  void add_triangles(StripVertex* end, Batch::Content content, float depth);
  VertexRoom continue_triangles(Batch::Content content, float depth);  // when the room is full

  void close();  // ends the batch that is being added to
  std::span<const Batch> batches() const { return batches_; }

  PassEffect effect;

 private:
  struct WaitingTriangles {
    float depth;
    std::size_t order;  // among these
    std::size_t place;  // the queue's mark; once that is sorted, how many of its records come first
    Batch batch;
  };

  void append_triangles(const Batch& batch);
  void grow();
  Record* slow_place(float depth);
  void close_sorted();

  int order_;
  Arena& arena_;
  std::vector<Batch> batches_;
  Batch open_;
  Record *start_ = nullptr, *next_ = nullptr, *end_ = nullptr;  // of the open batch and its room; none while sorting
  std::size_t room_records_ = 0;
  bool sorts_ = false;
  SortQueue queue_;
  std::vector<WaitingTriangles> waiting_triangles_;
  VertexRoom vertices_;
  Block vertex_block_;
  std::size_t room_vertices_ = 0;
};

}  // namespace salvo
