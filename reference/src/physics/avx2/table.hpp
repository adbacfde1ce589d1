#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace actionnet::avx2 {

/// A list that keeps its memory and never clears it, and that has capacity for a batch past its
/// end.
template <class T>
class Table {
 public:
  size_t size() const { return size_; }
  size_t capacity() const { return items_.size(); }
  bool empty() const { return size_ == 0; }
  T* data() { return items_.data(); }
  const T* data() const { return items_.data(); }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }

  /// Reserves capacity, so that items can be written first and counted afterwards.
  void reserve(size_t size) {
    if (size + slack > items_.size()) [[unlikely]] {
      grow(size);
    }
  }
  /// New items hold whatever was there before.
  void resize(size_t size) {
    reserve(size);
    size_ = size;
  }
  void clear() { resize(0); }
  void assign(size_t size, const T& value) {
    resize(size);
    std::fill_n(data(), size + slack, value);
  }
  void push_back(const T& value) {
    resize(size_ + 1);
    items_[size_ - 1] = value;
  }
  /// Fills the rest of the last batch.
  void pad(const T& value) { std::fill_n(end(), slack, value); }

 private:
  static constexpr size_t slack = sizeof(T) > 256 ? 1 : 8;

  [[gnu::noinline]] void grow(size_t size) {
    items_.reserve(size + size / 4 + 8 * slack);
    items_.resize(items_.capacity());
  }

  std::vector<T> items_;
  size_t size_ = 0;
};

}  // namespace actionnet::avx2
