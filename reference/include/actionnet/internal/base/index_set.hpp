#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace actionnet {

/// Places in some list, each once, in the order in which they were added. Clearing it costs only as
/// much as it holds.
class IndexSet {
 public:
  size_t size() const { return places_.size(); }
  uint32_t operator[](size_t index) const { return places_[index]; }
  bool has(uint32_t place) const { return place < numbers_.size() && numbers_[place] != 0; }

  /// Returns its index in the set.
  uint32_t add(uint32_t place) {
    if (place >= numbers_.size()) numbers_.resize(place + 1);
    if (numbers_[place] == 0) {
      places_.push_back(place);
      numbers_[place] = static_cast<uint32_t>(places_.size());
    }
    return numbers_[place] - 1;
  }

  void clear() {
    for (const uint32_t place : places_) numbers_[place] = 0;
    places_.clear();
  }

 private:
  std::vector<uint32_t> places_;
  std::vector<uint32_t> numbers_;  // By place: 1 more than its index, or 0.
};

}  // namespace actionnet
