#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

namespace actionnet {

[[noreturn]] void overflow_a_short_list(size_t capacity);

/// Up to `Capacity` values, stored inline.
template <class T, size_t Capacity>
class ShortList {
 public:
  using value_type = T;

  constexpr ShortList() = default;
  /// Passing too many values is a compile error.
  template <class... Values>
  requires(sizeof...(Values) <= Capacity &&
           (std::is_convertible_v<Values, T> && ...)) constexpr ShortList(const Values&... values)
      : items_{values...}, size_(sizeof...(Values)) {}

  static constexpr size_t max_size() { return Capacity; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr void clear() { size_ = 0; }
  /// Keeps the first `size` values.
  constexpr void truncate(uint32_t size) { size_ = std::min(size_, size); }
  /// Aborts the program if the list is full.
  constexpr void push_back(const T& value) {
    if (size_ == Capacity) overflow_a_short_list(Capacity);
    items_[size_++] = value;
  }

  constexpr T& operator[](size_t index) { return items_[index]; }
  constexpr const T& operator[](size_t index) const { return items_[index]; }
  constexpr T* begin() { return items_.data(); }
  constexpr T* end() { return items_.data() + size_; }
  constexpr const T* begin() const { return items_.data(); }
  constexpr const T* end() const { return items_.data() + size_; }

  friend constexpr bool operator==(const ShortList& a, const ShortList& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  std::array<T, Capacity> items_{};
  uint32_t size_ = 0;
};

/// A ShortList or a std::vector.
template <class T>
concept List = requires(T list, typename T::value_type value) {
  list.push_back(value);
};

/// A std::vector.
template <class T>
concept LongList = std::is_same_v<T, std::vector<typename T::value_type>>;

/// A std::optional.
template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

/// A std::array.
template <class T>
concept Array =
    std::is_same_v<T,
                   std::array<typename T::value_type, sizeof(T) / sizeof(typename T::value_type)>>;

}  // namespace actionnet
