#pragma once

#include <cassert>
#include <cstddef>
#include <vector>

namespace actionnet {

/// Holds the latest `capacity` values, oldest first. A dropped value is not destroyed, so the next
/// value reuses its memory.
template <class T>
class RingBuffer {
 public:
  explicit RingBuffer(size_t capacity = 0) : slots_(capacity) {}

  size_t capacity() const { return slots_.size(); }
  size_t size() const { return size_; }
  T& operator[](size_t index) { return slots_[(first_ + index) % capacity()]; }
  const T& operator[](size_t index) const { return slots_[(first_ + index) % capacity()]; }

  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }

  /// The latest value for which `is_wanted` is true; null if there is none.
  const T* find(auto is_wanted) const {
    for (size_t index = size_; index-- > 0;) {
      if (is_wanted((*this)[index])) return &(*this)[index];
    }
    return nullptr;
  }

  /// Adds a slot at the end, dropping the oldest value if the buffer is full. The slot still holds
  /// its previous contents.
  T& append() {
    assert(capacity() > 0);
    if (size_ == capacity()) {
      first_ = (first_ + 1) % capacity();
    } else {
      ++size_;
    }
    return back();
  }

  /// Keeps the oldest `count` values.
  void truncate(size_t count) {
    assert(count <= size_);
    size_ = count;
  }

  /// Counts the leading values for which `is_early` is true, by binary search. `is_early` must be
  /// false for all later values.
  size_t count_while(auto is_early) const {
    size_t low = 0;
    for (size_t high = size_; low < high;) {
      const size_t middle = low + (high - low) / 2;
      if (is_early((*this)[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

 private:
  std::vector<T> slots_;
  size_t first_ = 0;
  size_t size_ = 0;
};

}  // namespace actionnet
