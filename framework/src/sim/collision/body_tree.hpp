#pragma once

#include "sim/collision/body.hpp"

namespace salvo {

// A k-d tree, for what a grid does badly: piles, giants and the nearest of many.
// Bodies that coincide give a node that is exactly like them, so ties on a pile are settled by slot without a visit.
class BodyTree {
 public:
  explicit BodyTree(Scratch<Body> bodies = {});

  bool empty() const { return bodies_.empty(); }
  Bounds bounds() const;                               // of all that the bodies sweep
  bool may_touch(const Body& probe) const;             // false only if it hits none
  const Body* nearest(vec2 point, float range) const;  // by centre, then slot; null if none is in range

  // One probe's contacts with the living, in order. It prunes the dead from the tree as it meets them.
  class Search {
   public:
    Search(BodyTree& tree, const PoolBase& pool) : tree_(tree), pool_(pool) {}
    void begin(const Body& probe, std::span<const Contact> others);  // `others` are merged in
    std::optional<Contact> next();

   private:
    struct Item {
      Contact bound;
      std::uint32_t node;  // 0 for a true contact
      bool operator<(const Item& other) const { return other.bound < bound; }
    };
    void push(const Item& item);
    void push_node(std::uint32_t node);
    void open_leaf(std::uint32_t node);

    BodyTree& tree_;
    const PoolBase& pool_;
    Body probe_{};
    Scratch<Item> heap_;
    std::optional<Contact> last_;
  };

 private:
  struct Node {
    Body hull;  // touches whatever any of its bodies touches, no later; its slot is their lowest, or no_slot
    std::uint32_t first, last;
    bool leaf() const { return last - first <= 8; }
  };

  void build(std::uint32_t node, std::uint32_t first, std::uint32_t last);
  bool may_touch(std::uint32_t node, const Body& probe) const;
  void find_nearest(std::uint32_t node, vec2 point, Contact& best, const Body*& found) const;

  Scratch<Body> bodies_;
  Scratch<Node> nodes_;  // the root is 1, and the children of n are 2n and 2n + 1
};

}  // namespace salvo
