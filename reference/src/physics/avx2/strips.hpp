#pragma once

#include <cstdint>
#include <span>

#include "actionnet/internal/physics/strip_index.hpp"
#include "table.hpp"

namespace actionnet::avx2 {

/// Things whose bounds overlap: `xs[i]` and `ys[i]`.
struct Overlaps {
  void clear() {
    xs.clear();
    ys.clear();
  }
  void add(uint32_t x, uint32_t y) {
    xs.push_back(x);
    ys.push_back(y);
  }
  /// A search stops soon after this is true.
  bool are_too_many() const { return xs.size() > limits::overlaps; }

  Table<uint32_t> xs;
  Table<uint32_t> ys;
};

/// StripIndex, eight entries at a time. An item is a place in the table that it was built from.
class Strips {
 public:
  void build(const Table<Bounds>& bounds, uint32_t first, uint32_t end);

  /// Adds each two that overlap, once.
  void find_pairs(Overlaps& found) const;
  /// Adds each item that overlaps one of `probes`, with that probe's name, once.
  void find_overlapping(std::span<const Bounds> probes, const uint32_t* names, Overlaps& found);

 private:
  /// An item in one strip. Its top bit is set unless that is the item's first.
  struct Entry {
    uint32_t key;
    uint32_t item;
  };
  /// A probe in one strip.
  struct Visit {
    uint32_t probe;
    uint32_t last_key;
    uint32_t first_entry;
    uint32_t is_later;
  };

  void list_entries(const Table<Bounds>& bounds, uint32_t first, uint32_t end);
  void sort_entries();
  void lay_out(const Table<Bounds>& bounds);
  void plan_visits(std::span<const Bounds> probes);

  StripGrid grid_;
  Table<Entry> entries_;
  Table<Entry> spare_;
  Table<Visit> visits_;
  // A column for each field, in the order of the keys.
  Table<uint32_t> keys_, last_keys_, items_, lefts_, tops_, rights_, bottoms_;
  Table<uint32_t> reach_;  ///< The greatest of `last_keys_` so far.
};

}  // namespace actionnet::avx2
