// What a FlowField derives from its walls and targets. Every answer is a function of those alone, however much has been
// searched or kept, which is why none of this is state.
#pragma once

#include <salvo/sim/flow_field.hpp>

#include "sim/world/route_search.hpp"

namespace salvo {

// A node is a place where a follower fits: a block of cells that is just larger than it, and one cell for a small one.
// Nodes form a grid like the cells', moved by half of what the block adds, with a blocked border all round.
//
// A step of a target changes nearly every distance on the map, but hardly any direction far from it. So there are two
// searches. The near one is from the targets, and steers within 32 cells of them. The far one steers beyond that, and
// is from an anchor for each target, which stays put while the target is in one square of 8 x 8 nodes.
class FlowRoutes {
 public:
  // From pixels to nodes: (pixels - origin) * per_pixel, held between 0 and `last`.
  struct Layout {
    vec2 origin{0}, cell{0}, per_pixel{0}, last{0};
    int stride = 0;
  };

  static FlowRoutes& of(const FlowField& field, const Walls& walls);  // told of any changes to either

  const Layout& layout() const { return layout_; }
  float distance(int node);

  // By node: the far search's aims, covered by the near one's. Call one of the other two before reading them.
  const std::uint32_t* aims() { return far_.aims(); }
  void prepare_for_crowd() { catch_up(true); }  // most that were known before are known again
  void find_aims(std::span<const int> nodes);   // these are known

 private:
  void build(const Walls& walls, ivec2 block);
  void take_changes(const Walls& walls);
  std::uint8_t cost_of_block(ivec2 corner) const;
  template <class Visit>
  void for_open_nodes_near(int node, const Visit& visit) const;
  int open_node_for(int node) const;
  void place_targets(std::span<const vec2> targets);
  int anchor_of(int seed) const;

  void before_change();
  void catch_up(bool for_crowd);
  void cover();
  void uncover();

  Layout layout_;
  ivec2 size_{0}, block_{0};
  std::uint64_t walls_version_ = 0;
  std::vector<std::uint8_t> cells_;  // of the walls, as they were
  std::vector<std::uint8_t> costs_;  // by node
  RouteSearch near_, far_;
  std::vector<RouteSearch::Seed> seeds_;    // of the near search, until catch_up() makes them the far one's
  std::vector<RouteSearch::Seed> covered_;  // the far aims that are beneath near ones
  std::vector<int> strays_;                 // nodes that have an aim from neither search
  bool changed_ = false;
};

}  // namespace salvo
