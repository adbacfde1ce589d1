#pragma once

#include <cstdint>
#include <vector>

#include "actionnet/internal/physics/geometry.hpp"

namespace actionnet {

/// A balanced tree of rectangles, split at the median, so that it does not mind mixed sizes or
/// empty space. The specification does not prescribe it: its callers sort what it finds.
class BoundsTree {
 public:
  void clear();
  void add(const Bounds& bounds, uint32_t value) { items_.push_back({bounds, value}); }
  /// Call it after the last `add` and before a search.
  void build();

  /// Calls `found(value)` for each item whose bounds pass `test`. The test must also pass any
  /// rectangle that contains one that passes.
  void search(auto&& test, auto&& found) const {
    for (size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      if (!test(node.bounds)) {
        at = node.after;
        continue;
      }
      for (uint32_t i = node.first_item; i < node.end_item; ++i) {
        if (test(items_[i].bounds)) found(items_[i].value);
      }
      ++at;
    }
  }

  void each_overlapping(const Bounds& bounds, auto&& found) const {
    search([&](const Bounds& other) { return overlap(bounds, other); }, found);
  }

 private:
  struct Item {
    Bounds bounds;
    uint32_t value;
  };
  /// Nodes lie in depth-first order. Only a leaf has items.
  struct Node {
    Bounds bounds;
    uint32_t after;  ///< The first node outside this one's subtree.
    uint32_t first_item;
    uint32_t end_item;
  };

  void build_range(uint32_t first, uint32_t end);

  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

}  // namespace actionnet
