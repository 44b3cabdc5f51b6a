// One search of a grid of nodes, outwards from some seeds, that can be stopped, taken further, and partly undone.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <salvo/sim/walls.hpp>
#include <span>
#include <vector>

namespace salvo {

// Where a follower heads from a node, in 32 bits. It is `unknown` or `no_route`; or has the direct bit, and a target's
// index above the flags; or is a point, with x in the low 16 bits and y in the high, signed, from the node's centre.
namespace node_aim {
inline constexpr std::uint32_t unknown = 0, no_route = 2;
inline constexpr std::uint32_t direct_bit = 1;
inline constexpr std::uint32_t in_row_bit = 2, in_column_bit = 4;  // the node shares that with its direct target
inline constexpr int target_shift = 3;
inline constexpr int steps = 256;  // of a point, in a cell
}  // namespace node_aim

// Dijkstra's search over the eight neighbours gives each node its distance. Followers that went from node to node would
// bunch into eight lanes, so as the search settles a node it also solves the eikonal equation there, and aims the node
// down that slope. A node with nothing between it and a direct seed aims right at that one's target.
//
// A settled node's values depend only on the costs and the seeds, not on how the search got that far.
class RouteSearch {
 public:
  static constexpr std::uint8_t blocked = 255;  // as a cost
  static constexpr std::uint32_t straight_step = 5, diagonal_step = 7;
  static constexpr std::uint32_t unreached = std::numeric_limits<std::int32_t>::max();

  struct Seed {
    int node;
    std::uint32_t aim;
    bool operator==(const Seed&) const = default;
  };

  // `costs` are row by row, with a blocked border and one byte to spare, and must stay where they are.
  void reset(std::span<const std::uint8_t> costs, int stride);
  void before_cost_change(int node, std::uint8_t cost);
  bool set_seeds(std::span<const Seed> seeds);  // true if they differ from those that it had

  std::uint32_t distance_to(int node);                          // an open one; it searches as far as it must
  std::span<const int> nodes_nearer_than(std::uint32_t limit);  // likewise
  bool is_nearer_than(int node, std::uint32_t limit) const { return distances_[node] < limit; }  // after that call
  void search_as_far_as_before();                 // saves being asked node by node after each change
  std::uint32_t* aims() { return aims_.data(); }  // `unknown` until a node is settled

 private:
  static constexpr std::uint32_t bucket_count = 1024;  // more than the dearest step
  static_assert(diagonal_step * Walls::most_cost < bucket_count);

  bool queue_is_empty() const { return entries_taken_ == entries_used_; }
  template <class Visit>
  void take_bucket(std::uint32_t distance, const Visit& visit);
  void forget_from(std::uint32_t distance);
  void resume();
  void settle_next_distance();
  void offer_neighbours(int node);

  // By node.
  const std::uint8_t* costs_ = nullptr;
  std::vector<std::uint32_t> distances_;  // final below `reached_`. A blocked node has 0, which nothing improves on
  std::vector<float> times_;              // the eikonal solution; infinite until a node is settled
  std::vector<std::uint32_t> aims_;
  int stride_ = 0;

  std::vector<Seed> seeds_;
  std::vector<int> settled_;  // by rising distance
  std::size_t settled_before_ = 0;
  std::uint32_t reached_ = 0;

  // The queue has a linked list of nodes for each distance, modulo bucket_count. Entry 0 ends every list.
  struct Entry {
    int node;
    std::uint32_t next;
  };
  std::array<std::uint32_t, bucket_count> buckets_{};
  std::vector<Entry> entries_;
  std::uint32_t entries_used_ = 1, entries_taken_ = 1;
  bool interrupted_ = true;  // forget_from() has emptied the queue
};

struct RouteNodes {
  const std::uint8_t* costs;
  float* times;
  std::uint32_t* aims;
  int stride;
  bool any_direct;  // among the seeds
};
// Gives times and aims to nodes that have just been settled, all at one distance.
void aim_nodes(const RouteNodes& all, std::span<const int> nodes);

}  // namespace salvo
