#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "actionnet/physics/shape.hpp"

namespace actionnet {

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

  /// Calls `found(value, value)` once for each two that overlap.
  void each_pair(auto&& found) const {
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
      const Item& item = items_[entry->item];
      const uint32_t strip = entry->key >> column_bits_;
      const uint32_t last_key = key_of(strip, item.bounds.high.x);
      for (auto next = entry + 1; next != entries_.end() && next->key <= last_key; ++next) {
        const Item& other = items_[next->item];
        if (meet_in(strip, item.bounds, other.bounds)) found(item.value, other.value);
      }
    }
  }

  /// Calls `found(value)` once for each that overlaps `bounds`.
  void each_overlapping(const Bounds& bounds, auto&& found) const {
    if (items_.empty() || !overlap(bounds, whole_)) return;
    const auto left = static_cast<int32_t>(std::max<int64_t>(bounds.low.x - widest_, whole_.low.x));
    const uint32_t last_strip = strip_of(std::min(bounds.high.y, whole_.high.y));
    for (uint32_t strip = strip_of(std::max(bounds.low.y, whole_.low.y)); strip <= last_strip;
         ++strip) {
      const uint32_t first_key = key_of(strip, left);
      const uint32_t last_key = key_of(strip, std::min(bounds.high.x, whole_.high.x));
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
  /// An item in one strip. The key is the strip, and then the column of its left edge.
  struct Entry {
    uint32_t key;
    uint32_t item;
  };

  static uint32_t offset(int32_t from, int32_t to) {
    return static_cast<uint32_t>(to) - static_cast<uint32_t>(from);
  }
  uint32_t strip_of(int32_t y) const { return offset(whole_.low.y, y) >> strip_shift_; }
  uint32_t key_of(uint32_t strip, int32_t x) const {
    return strip << column_bits_ | offset(whole_.low.x, x) >> column_shift_;
  }
  /// Two that share several strips count only in the one where their overlap begins.
  bool meet_in(uint32_t strip, const Bounds& a, const Bounds& b) const {
    return overlap(a, b) && strip_of(std::max(a.low.y, b.low.y)) == strip;
  }

  int choose_cells();
  void sort_entries(int key_bits);

  std::vector<Item> items_;
  std::vector<Entry> entries_;
  std::vector<Entry> spare_;
  Bounds whole_;
  int64_t widest_ = 0;
  int strip_shift_ = 0;
  int column_shift_ = 0;
  int column_bits_ = 0;
};

}  // namespace actionnet
