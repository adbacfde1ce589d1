#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "actionnet/internal/physics/geometry.hpp"

namespace actionnet {

/// Horizontal strips, cut into columns. A cell's key is its strip and then its column. By default
/// one cell holds everything.
struct StripGrid {
  Bounds whole{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
  int strip_shift = 32;
  int column_shift = 32;
  int column_bits = 0;
  int key_bits = 0;

  uint32_t strip_of(int32_t y) const {
    return static_cast<uint32_t>((int64_t{y} - whole.low.y) >> strip_shift);
  }
  uint32_t key_of(uint32_t strip, int32_t x) const {
    return strip << column_bits | static_cast<uint32_t>((int64_t{x} - whole.low.x) >> column_shift);
  }
};

StripGrid choose_grid(const Bounds& whole, Vec2 mean_size);

/// Finds the overlaps among rectangles that all move, in time proportional to their number.
///
/// The plane is cut into horizontal strips about as high as the mean rectangle, and each strip is
/// sorted from left to right. Only occupied places are stored, so empty space costs nothing, and a
/// large rectangle is simply in several strips. The specification does not prescribe it: its
/// callers sort what it finds.
class StripIndex {
 public:
  void clear() { items_.clear(); }
  void add(const Bounds& bounds, uint32_t value) { items_.push_back({bounds, value}); }
  /// Call it after the last `add` and before a search.
  void build();

  /// Calls `found(value, value)` once for each two that overlap. It stops soon after `stop` is set.
  void each_pair(auto&& found, const bool& stop = false) const {
    for (auto entry = entries_.begin(); entry != entries_.end() && !stop; ++entry) {
      const Item& item = items_[entry->item];
      const uint32_t strip = entry->key >> grid_.column_bits;
      const uint32_t last_key = grid_.key_of(strip, item.bounds.high.x);
      for (auto next = entry + 1; next != entries_.end() && next->key <= last_key; ++next) {
        const Item& other = items_[next->item];
        if (meet_in(strip, item.bounds, other.bounds)) found(item.value, other.value);
      }
    }
  }

  /// Calls `found(value)` once for each that overlaps `bounds`.
  void each_overlapping(const Bounds& bounds, auto&& found) const {
    if (items_.empty() || !overlap(bounds, grid_.whole)) return;
    const auto [low, high] = intersect(bounds, grid_.whole);
    const int32_t left = narrow(std::max<int64_t>(low.x - widest_, grid_.whole.low.x));
    for (uint32_t strip = grid_.strip_of(low.y); strip <= grid_.strip_of(high.y); ++strip) {
      const uint32_t first_key = grid_.key_of(strip, left);
      const uint32_t last_key = grid_.key_of(strip, high.x);
      auto entry =
          std::partition_point(entries_.begin(), entries_.end(),
                               [first_key](const Entry& one) { return one.key < first_key; });
      for (; entry != entries_.end() && entry->key <= last_key; ++entry) {
        if (meet_in(strip, bounds, items_[entry->item].bounds)) found(items_[entry->item].value);
      }
    }
  }

 private:
  struct Item {
    Bounds bounds;
    uint32_t value;
  };
  /// An item in one strip, with the key of its left edge.
  struct Entry {
    uint32_t key;
    uint32_t item;
  };

  /// Two that share several strips count only in the one where their overlap begins.
  bool meet_in(uint32_t strip, const Bounds& a, const Bounds& b) const {
    return overlap(a, b) && grid_.strip_of(std::max(a.low.y, b.low.y)) == strip;
  }

  void measure();

  std::vector<Item> items_;
  std::vector<Entry> entries_;
  std::vector<Entry> spare_;
  StripGrid grid_;
  int64_t widest_ = 0;
};

}  // namespace actionnet
