#pragma once

// [wire.numbers]

#include <bit>
#include <cstdint>
#include <optional>

#include "actionnet/internal/base/bits.hpp"

namespace actionnet::delta {

inline constexpr int widest_skip = 20;

/// The place of the highest 1 of a number that is not 0.
inline int top_bit(uint32_t number) { return static_cast<int>(std::bit_width(number)) - 1; }

inline void write_change(BitWriter& out, uint32_t reference, uint32_t word) {
  const uint32_t difference = word - reference;
  if (difference == 0) return out.write_flag(false);
  const uint32_t folded = (difference << 1) ^ (0 - (difference >> 31));
  out.write(1 | top_bit(folded) << 1, 6);
  out.write(folded, top_bit(folded));
}

inline uint32_t read_change(BitReader& in, uint32_t reference) {
  if (!in.read_flag()) return reference;
  const auto top = static_cast<int>(in.read(5));
  const uint32_t folded = uint32_t{1} << top | in.read(top);
  return reference + ((folded >> 1) ^ (0 - (folded & 1)));
}

inline void write_skip(BitWriter& out, uint32_t count) {
  const int top = top_bit(count + 1);
  out.write((uint32_t{1} << top) - 1, top + 1);
  out.write(count + 1, top);
}

inline std::optional<uint32_t> read_skip(BitReader& in) {
  int top = 0;
  while (in.read_flag()) {
    if (++top > widest_skip) return std::nullopt;
  }
  return (uint32_t{1} << top | in.read(top)) - 1;
}

}  // namespace actionnet::delta
