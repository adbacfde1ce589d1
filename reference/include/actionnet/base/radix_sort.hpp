#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace actionnet {

/// A stable sort of `items` by `key_of(item)`, which has at most `key_bits` bits. `spare` is
/// working memory, and the two lists may be swapped.
template <class Items>
void radix_sort(Items& items, Items& spare, int key_bits, auto key_of) {
  // Clearing and summing the counts of a digit should cost no more than moving the items.
  constexpr int most_digit_bits = 12;
  const int widest = std::min(most_digit_bits, static_cast<int>(std::bit_width(items.size())) + 2);
  const int passes = (key_bits + widest - 1) / widest;
  std::array<uint32_t, size_t{1} << most_digit_bits> starts;
  spare.resize(items.size());
  for (int pass = 0; pass < passes; ++pass, std::swap(items, spare)) {
    const int digit_bits = (key_bits + passes - 1) / passes;
    const uint32_t digits = 1U << digit_bits;
    const auto digit_of = [&, shift = pass * digit_bits](const auto& item) {
      return key_of(item) >> shift & (digits - 1);
    };
    std::fill_n(starts.begin(), digits, 0);
    for (const auto& item : items) ++starts[digit_of(item)];
    for (uint32_t digit = 0, sum = 0; digit < digits; ++digit) {
      sum += std::exchange(starts[digit], sum);
    }
    auto* const sorted = spare.data();
    for (const auto& item : items) sorted[starts[digit_of(item)]++] = item;
  }
}

}  // namespace actionnet
